op: hypot
doc: The root of the sum of two squares, without overflow on the way.
reference: elementwise.hypot
family: elementwise
inputs: [x1, x2]
dtypes: [floating]
grad: [x1, x2]
vjp: elementwise.hypot_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [3, 3e20, inf], x2: [-4, 4e20, nan]}
    dtypes: [float32, float64]
    outputs: {out: [5, 5e20, inf]}
