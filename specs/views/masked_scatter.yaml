op: masked_scatter
doc: x with the first elements of the source where the mask is set, both in row order. The mask broadcasts to x.
reference: views.masked_scatter
family: indexing
inputs:
  x: {shape: [batch, rows, columns]}
  mask: {shape: [batch, rows, columns], dtype: bool}
  source: {shape: [batch, rows, columns]}  # or any shape with enough elements
dims: {batch: {usual: 2, extra: true}, rows: {usual: 3, optional: true}, columns: 5}
scenarios: {exact-source: views.exact_source, whole-rows: views.whole_rows, all-set: views.all_set}
dtypes: [all]
grad: [x, source]
vjp: views.masked_scatter_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], mask: [true, false, true], source: [7, 8, 9, 10, 11]}
    dtypes: [float32, float64]
    outputs: {out: [[7, 2, 8], [9, 5, 10]]}
  - name: empty-source
    inputs: {x: {shape: [3]}, mask: [false, false, false], source: []}
  - name: zero-dim
    inputs: {x: {shape: []}, mask: true, source: {shape: [2]}}
  - name: invalid-short-source
    inputs: {x: {shape: [4]}, mask: [true, true, false, true], source: {shape: [2]}}
    raises: true
