op: put_along_axis
doc: x with values written at indices along an axis. Of several writes to one place, any may win.
reference: indexing.put_along_axis
family: indexing
generate: indexing.put_along_axis_inputs
inputs:
  x: {shape: [rows, columns]}
  indices: {dtype: index}
  values: {}
dims: {rows: 4, columns: 6, picks: 5}
draw: indexing.distinct_places
attrs:
  axis: {default: -1, values: [0]}
dtypes: [all]
grad: [x, values]
vjp: indexing.put_along_axis_vjp
accuracy: exact
variants: {non_negative_indices: indexing.put_along_axis_not_negative}
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], indices: [[2], [0]], values: [[7], [8]]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 2, 7], [8, 5, 6]]}
  - name: rank-3
    inputs:
      x: {shape: [2, 4, 3]}
      indices: {shape: [2, 1, 3], integers: [0, 3]}
      values: {shape: [2, 1, 3]}
    attrs: {axis: 1}
