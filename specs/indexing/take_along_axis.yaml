op: take_along_axis
doc: For each slice along an axis, its elements at its own indices.
reference: indexing.take_along_axis
family: indexing
generate: indexing.take_along_axis_inputs
inputs:
  x: {shape: [rows, columns]}
  indices: {dtype: index}
dims: {rows: 4, columns: 6, picks: 5}
draw: indexing.gathered
attrs:
  axis: {default: -1, values: [0]}
dtypes: [all]
grad: [x]
vjp: indexing.take_along_axis_vjp
accuracy: exact
variants: {non_negative_indices: indexing.take_along_axis_not_negative}
reduction_length: indexing.most_collisions
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], indices: [[2], [0]]}
    dtypes: [float32, float64]
    outputs: {out: [[3], [4]]}
  - name: worked-negative
    inputs: {x: [1, 2, 3], indices: [-1, -3]}
    dtypes: [float32, float64]
    outputs: {out: [3, 1]}
  - name: empty-indices
    inputs: {x: {shape: [3, 4]}, indices: {shape: [3, 0]}}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 4, 2]}, indices: {shape: [2, 5, 4, 2], integers: [0, 2]}}
    attrs: {axis: 1}
  - name: long-axis-shared
    inputs: {x: {shape: [3, 2]}, indices: {shape: [3, 4099], fill: 1}}
    dtypes: [float16, bfloat16]
