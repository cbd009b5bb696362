op: reciprocal
doc: One over each element.
reference: elementwise.reciprocal
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.reciprocal_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [4, -0.5, 0, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0.25, -2, inf, 0]}
