op: mish
doc: x·tanh(softplus(x)).
reference: activations.mish
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.mish_vjp
hidden: activations.mish_hidden
hidden_grad: activations.gate_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 2, 100]}
    dtypes: [float32, float64]
    outputs: {out: [-0.3034015, 0, 1.943959, 100]}
