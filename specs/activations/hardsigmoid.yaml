op: hardsigmoid
doc: x / 6 + 1/2, brought within 0 and 1.
reference: activations.hardsigmoid
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.hardsigmoid_vjp
hidden: 0.5
hidden_grad: activations.hard_gate_hidden_grad
cases:
  - name: worked
    inputs: {x: [-4, 0, 1.5, 4]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.5, 0.75, 1]}
