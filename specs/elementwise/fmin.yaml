op: fmin
doc: The smaller of each pair of elements, leaving NaN out.
reference: elementwise.fmin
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
    inputs: {x1: [1, nan, 2, nan], x2: [3, -1, nan, nan]}
    dtypes: [float32, float64]
    outputs: {out: [1, -1, 2, nan]}
