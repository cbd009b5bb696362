op: gather_nd
doc: The elements or slices whose leading coordinates lie along the last axis of the indices.
reference: indexing.gather_nd
family: indexing
generate: indexing.gather_nd_inputs
inputs:
  x: {shape: [rows, columns]}
  indices: {shape: [picks, 2], dtype: index}
dims: {rows: 4, columns: 6, picks: 5}
draw: indexing.coordinates
dtypes: [all]
grad: [x]
vjp: indexing.gather_nd_vjp
accuracy: exact
variants: {non_negative_indices: indexing.gather_nd_not_negative}
reduction_length: indexing.most_visits
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], indices: [[1, 2], [0, 0]]}
    dtypes: [float32, float64]
    outputs: {out: [6, 1]}
  - name: rank-4-slices
    inputs: {x: {shape: [3, 4, 2, 3]}, indices: {shape: [5, 2], integers: [0, 2]}}
  - name: empty-indices
    inputs: {x: {shape: [3, 4]}, indices: {shape: [0, 2]}}
  - name: long-axis-shared
    inputs: {x: {shape: [2, 3]}, indices: {shape: [4099, 1], fill: 1}}
    dtypes: [float16, bfloat16]
