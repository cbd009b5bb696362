op: concat
doc: The arrays joined along an axis, or flattened and joined.
reference: rearranging.concat
family: rearrange
inputs: {arrays: {list: true}}
scenarios: {uneven: rearranging.uneven_parts}
view: false
attrs:
  axis: {default: 0, values: [1, -1, null]}
dtypes: [all]
grad: [arrays]
vjp: rearranging.concat_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {arrays: [[[1, 2]], [[3, 4], [5, 6]]]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 2], [3, 4], [5, 6]]}
  - name: empty-among-others
    inputs: {arrays: [{shape: [3, 2]}, {shape: [3, 0]}, {shape: [3, 5]}]}
    attrs: {axis: 1}
  - name: invalid-shapes
    inputs: {arrays: [{shape: [3, 4]}, {shape: [3, 5]}]}
    raises: true
