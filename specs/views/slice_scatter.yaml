op: slice_scatter
doc: x with the source in place of a part of an axis, which follows Python's rules for a slice.
reference: views.slice_scatter
family: indexing
inputs:
  x: {shape: [batch, rows, columns]}
  source: {}
dims: {batch: {usual: 2, extra: true}, rows: {usual: 5, optional: true}, columns: 6}
draw: views.slice_source
attrs:
  start: {default: null, usual: 1, values: [-2, null]}
  stop: {default: null, values: [-1, 9]}
  step: {default: 1, values: [2, -1]}
  axis: {default: 0, values: [-1]}
dtypes: [all]
grad: [x, source]
vjp: views.slice_scatter_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3, 4, 5], source: [8, 9]}
    attrs: {start: 1, step: 2}
    dtypes: [float32, float64]
    outputs: {out: [1, 8, 3, 9, 5]}
  - name: empty-slice
    inputs: {x: {shape: [4, 3]}, source: {shape: [0, 3]}}
    attrs: {start: 3, stop: 1}
