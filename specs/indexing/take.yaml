op: take
doc: The slices at some indices along an axis. A negative index counts from the end.
reference: indexing.take
family: indexing
generate: indexing.take_inputs
inputs:
  x: {shape: [rows, columns]}
  indices: {shape: [picks], dtype: index}
dims: {rows: {usual: 4, optional: true}, columns: 6, picks: 5}
draw: indexing.taken
attrs:
  axis: {default: null, usual: -1, values: [0, null]}
dtypes: [all]
grad: [x]
vjp: indexing.take_vjp
accuracy: exact
variants: {non_negative_indices: indexing.take_not_negative}
reduction_length: indexing.most_collisions
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], indices: [2, 0]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [[3, 1], [6, 4]]}
  - name: worked-negative
    inputs: {x: [1, 2, 3], indices: [-1, -3]}
    dtypes: [float32, float64]
    outputs: {out: [3, 1]}
  - name: empty-indices
    inputs: {x: {shape: [3, 4]}, indices: []}
    attrs: {axis: 1}
  - name: rank-5
    inputs: {x: {shape: [2, 3, 2, 3, 2]}, indices: [2, 0, 2, 1]}
    attrs: {axis: -2}
  - name: long-axis-shared
    inputs: {x: {shape: [2, 3]}, indices: {shape: [4099], fill: 1}}
    attrs: {axis: 0}
    dtypes: [float16, bfloat16]
