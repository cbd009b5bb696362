op: tan
doc: The tangent.
reference: elementwise.tan
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.tan_vjp
accuracy: elementwise
hidden: 0
hidden_grad: elementwise.tan_hidden_grad
cases:
  - name: worked
    inputs: {x: [0, 1, -2, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0, 1.557408, 2.18504, nan]}
