op: tril
doc: The elements on and below the k-th diagonal, and zeros above.
reference: rearranging.tril
family: rearrange
inputs: [x]
view: false
attrs:
  k: {default: 0, values: [1, -2, 9]}
dtypes: [all]
grad: [x]
vjp: rearranging.tril_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 0, 0], [4, 5, 0]]}
