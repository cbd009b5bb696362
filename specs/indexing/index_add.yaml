op: index_add
doc: x with each slice of the source added at its index along an axis.
reference: indexing.index_add
family: indexing
generate: indexing.index_add_inputs
inputs:
  x: {shape: [rows, columns]}
  index: {shape: [picks], dtype: index}
  source: {}
dims: {rows: 4, columns: 6, picks: 5}
draw: indexing.added_slices
attrs:
  axis: {default: -1, values: [0]}
dtypes: [integer, floating, complex]
grad: [x, source]
vjp: indexing.index_add_vjp
reduction_length: indexing.most_collisions
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3], index: [0, 0, 2], source: [4, 5, 6]}
    dtypes: [float32, float64]
    outputs: {out: [10, 2, 9]}
  - name: empty-indices
    inputs: {x: {shape: [3, 4]}, index: [], source: {shape: [3, 0]}}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 4, 2]}, index: [2, 0, 2], source: {shape: [2, 3, 4, 2]}}
    attrs: {axis: 1}
  - name: long-axis-one-place
    inputs: {x: [0, 1], index: {shape: [4099], fill: 1}, source: {shape: [4099], fill: 1}}
    dtypes: [floating]
