op: atan
doc: The principal inverse tangent.
reference: elementwise.atan
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.atan_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0.5, inf]}
    dtypes: [float32, float64]
    outputs: {out: [-0.7853982, 0.4636476, 1.570796]}
