op: matrix_transpose
doc: The last two axes swapped.
reference: rearranging.matrix_transpose
family: rearrange
inputs: [x]
dtypes: [all]
grad: [x]
vjp: rearranging.matrix_transpose_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 4], [2, 5], [3, 6]]}
  - name: invalid-vector
    inputs: {x: {shape: [3]}}
    raises: true
