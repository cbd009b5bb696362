op: diagonal
doc: A diagonal of each matrix.
reference: rearranging.diagonal
family: rearrange
inputs: [x]
attrs:
  offset: {default: 0, values: [1, -2]}
dtypes: [all]
grad: [x]
vjp: rearranging.diagonal_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {offset: 1}
    dtypes: [float32, float64]
    outputs: {out: [2, 6]}
  - name: empty-past-the-corner
    inputs: {x: {shape: [3, 4]}}
    attrs: {offset: 5}
