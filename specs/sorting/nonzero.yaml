op: nonzero
doc: For each axis, the indices of the elements that are not zero, in row order.
reference: sorting.nonzero
family: indexing
generate: sorting.half_zeros
inputs:
  x: {shape: [batch, rows, columns]}
dims: {batch: {usual: 2, extra: true}, rows: 3, columns: 5}
draw: sorting.some_zeros
outputs: {out: {dtype: index, list: true}}
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [[0, 2], [nan, -0.0]]}
    dtypes: [float32, float64]
    outputs: {out: [[0, 1], [1, 0]]}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 1, 4], integers: [0, 1]}}
