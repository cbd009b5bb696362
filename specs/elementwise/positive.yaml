op: positive
doc: Each element as it is.
reference: elementwise.positive
family: elementwise
inputs: [x]
view: true
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.positive_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1.5, -2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [1.5, -2, nan]}
