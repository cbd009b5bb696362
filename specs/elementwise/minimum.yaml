op: minimum
doc: The smaller of each pair of elements, or NaN if either is.
reference: elementwise.minimum
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating]
grad: [x1, x2]
vjp: elementwise.minimum_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [1, -3, nan, 2], x2: [2, inf, 0, nan]}
    dtypes: [float32, float64]
    outputs: {out: [1, -3, nan, nan]}
