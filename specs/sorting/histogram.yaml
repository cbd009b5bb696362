op: histogram
doc: The number of elements in each of equal bins. The last includes its right edge.
reference: sorting.histogram
family: indexing
generate: tensors.any_matrix
inputs:
  x: {shape: [rows, columns]}
dims: {rows: {optional: true}}
outputs: {out: {dtype: any}}
attrs:
  bins: {required: true, values: [4, 1, 16]}
  range: {required: true, values: [[-1, 1], [0.5, 4.5]]}
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [0, 1, 1.5, 4, 5]}
    attrs: {bins: 4, range: [0, 4]}
    dtypes: [float32, float64]
    outputs: {out: [1, 2, 0, 1]}
