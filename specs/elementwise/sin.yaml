op: sin
doc: The sine of an angle in radians.
reference: elementwise.sin
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.sin_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 1, -10, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.841471, 0.544021, nan]}
