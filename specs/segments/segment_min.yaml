op: segment_min
doc: The smallest of each segment's rows. An empty segment has no defined result.
reference: segments.segment_min
family: custom
generate: segments.segment_inputs
inputs:
  data: {shape: [rows, columns]}
  segment_ids: {shape: [rows], dtype: index}
dims: {rows: 7, columns: 5, segments: {usual: 3, min: 1, max: 1025}}
draw: segments.sorted_ids
attrs:
  num_segments: {default: null, values: [3]}  # null is one more than the last id
dtypes: [integer, floating]
grad: [data]
vjp: segments.segment_min_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {data: [[1, 4], [3, 0], [-5, 6]], segment_ids: [0, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 0], [-5, 6]]}
  - name: skipped-ids
    inputs: {data: {shape: [5, 3]}, segment_ids: [1, 1, 4, 4, 5]}
  - name: rank-1
    inputs: {data: {shape: [5]}, segment_ids: [0, 0, 1, 1, 1]}
  - name: rank-4
    inputs: {data: {shape: [5, 2, 3, 2]}, segment_ids: [0, 0, 1, 1, 1]}
  - name: invalid-id-count
    inputs: {data: {shape: [5, 3]}, segment_ids: [0, 0, 1]}
    raises: true
  - name: empty-rows
    inputs: {data: {shape: [3, 0]}, segment_ids: [0, 0, 1]}
