op: silu
doc: x·sigmoid(x).
reference: activations.silu
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.silu_vjp
hidden: 0
hidden_grad: activations.gate_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-0.2689414, 0, 1.761594]}
