op: round
doc: The nearest whole number, and the even one at a half.
reference: elementwise.round
family: elementwise
inputs: [x]
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.steps_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0.5, 1.5, 2.5, -2.5, 0.49999997]}
    dtypes: [float32, float64]
    outputs: {out: [0, 2, 2, -2, 0]}
