op: as_strided
doc: The elements of the vector x at offset + Σ index·stride. One that is read several times gets the sum of their gradients.
reference: views.as_strided
family: indexing
inputs:
  x: {shape: [length]}
dims: {length: 17, rows: 3}
draw: views.overlapping_rows
scenarios: {gaps: views.columns_with_gaps, repeated: views.repeated_row}
view: true
attrs:
  shape: {required: true, values: [[3, 4]]}
  strides: {required: true, values: [[1, 1]]}  # in elements
  offset: {default: 0, values: [2]}
dtypes: [all]
grad: [x]
vjp: views.as_strided_vjp
accuracy: exact
reduction_length: views.most_overlaps
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3, 4, 5, 6]}
    attrs: {shape: [2, 3], strides: [2, 1], offset: 1}
    dtypes: [float32, float64]
    outputs: {out: [[2, 3, 4], [4, 5, 6]]}
  - name: rank-3
    inputs: {x: {shape: [30]}}
    attrs: {shape: [2, 3, 4], offset: 1}
    sweep: {strides: [[1, 8, 2], [0, 1, 3], [2, 2, 2]]}
  - name: zero-dim
    inputs: {x: {shape: [5]}}
    attrs: {shape: [], strides: [], offset: 3}
  - name: long-axis-one-element
    inputs: {x: {shape: [2]}}
    attrs: {shape: [4099], strides: [0]}
    dtypes: [floating]
  - name: invalid-rank-of-strides
    inputs: {x: {shape: [9]}}
    attrs: {shape: [2, 2], strides: [1]}
    raises: true
