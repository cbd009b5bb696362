op: permute_dims
doc: The axes in another order.
reference: rearranging.permute_dims
family: rearrange
inputs: [x]
attrs:
  axes: {required: true, values: [[2, 0, 1], [0, 2, 1], [1, 0], [0, 2, 3, 1]]}
dtypes: [all]
grad: [x]
vjp: rearranging.permute_dims_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {axes: [1, 0]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 4], [2, 5], [3, 6]]}
  - name: rank-6
    inputs: {x: {shape: [2, 3, 1, 4, 2, 3]}}
    attrs: {axes: [4, 0, 5, 2, 1, 3]}
  - name: invalid-repeated
    inputs: {x: {shape: [3, 4]}}
    attrs: {axes: [0, 0]}
    raises: true
