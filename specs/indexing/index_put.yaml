op: index_put
doc: x with values written or added at the places that one index array for each leading axis names.
reference: indexing.index_put
family: indexing
generate: indexing.index_put_inputs
inputs:
  x: {shape: [rows, columns]}
  indices: {shape: [picks], dtype: index, list: true}
  values: {shape: [picks]}
dims: {rows: 4, columns: 6, picks: 5}
draw: indexing.put_places
attrs:
  accumulate: false
dtypes: [integer, floating, complex]
grad: [x, values]
vjp: indexing.index_put_vjp
variants: {non_negative_indices: indexing.index_put_not_negative}
reduction_length: indexing.most_visits
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], indices: [[0, 0], [1, 1]], values: [7, 8]}
    attrs: {accumulate: true}
    dtypes: [float32, float64]
    outputs: {out: [[1, 17, 3], [4, 5, 6]]}
  - name: broadcast-rows
    inputs: {x: {shape: [4, 3]}, indices: [[2, 0]], values: {shape: [3]}}
