op: reshape
doc: The elements in row order at another shape. One extent may be -1.
reference: rearranging.reshape
family: rearrange
inputs: [x]
draw: rearranging.other_shape
attrs:
  shape: {required: true, values: [[-1], [5, -1, 2], [4, 15]]}
dtypes: [all]
grad: [x]
vjp: rearranging.reshape_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {shape: [3, -1]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 2], [3, 4], [5, 6]]}
  - name: zero-dim-result
    inputs: {x: {shape: [1, 1]}}
    attrs: {shape: []}
  - name: invalid-size
    inputs: {x: {shape: [3, 4]}}
    attrs: {shape: [5, 2]}
    raises: true
