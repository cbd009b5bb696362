op: hardswish
doc: x·hardsigmoid(x).
reference: activations.hardswish
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.hardswish_vjp
hidden: activations.hardswish_hidden
hidden_grad: activations.hard_gate_hidden_grad
cases:
  - name: worked
    inputs: {x: [-4, -1.5, 1.5, 4]}
    dtypes: [float32, float64]
    outputs: {out: [0, -0.375, 1.125, 4]}
