op: select_scatter
doc: x with the source in place of the slice at one index of an axis. The source lacks that axis.
reference: views.select_scatter
family: indexing
inputs:
  x: {shape: [batch, rows, columns]}
  source: {}
dims: {batch: {usual: 2, optional: true}, rows: {usual: 4, optional: true}, columns: 6}
draw: views.select_source
attrs:
  index: {required: true, values: [1, 0, -1]}
  axis: {default: 0, values: [-1, 1]}
dtypes: [all]
grad: [x, source]
vjp: views.select_scatter_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], source: [8, 9]}
    attrs: {index: -2, axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [[1, 8, 3], [4, 9, 6]]}
  - name: invalid-position
    inputs: {x: {shape: [3, 4]}, source: {shape: [4]}}
    attrs: {index: 3}
    raises: true
