op: cos
doc: The cosine of an angle in radians.
reference: elementwise.cos
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.cos_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 1, -10, inf]}
    dtypes: [float32, float64]
    outputs: {out: [1, 0.540302, -0.839072, nan]}
