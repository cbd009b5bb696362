op: masked_fill
doc: x with a value where the mask is set.
reference: indexing.masked_fill
family: indexing
generate: indexing.masked_inputs
inputs:
  x: {shape: [batch, rows, columns]}
  mask: {shape: [batch, rows, columns], dtype: bool}
dims: {batch: {usual: 2, extra: true}, rows: 3, columns: 5}
attrs:
  value: {required: true, values: [1, -inf]}
dtypes: [all]
grad: [x]
vjp: indexing.masked_fill_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, nan, 3], mask: [false, true, true]}
    attrs: {value: -inf}
    dtypes: [float32, float64]
    outputs: {out: [1, -inf, -inf]}
  - name: broadcast-mask
    inputs: {x: {shape: [2, 3, 4]}, mask: [[true], [false], [true]]}
    attrs: {value: 1}
  - name: zero-dim
    inputs: {x: {shape: []}, mask: true}
    attrs: {value: 1}
  - name: integer-edge-value
    inputs: {x: [1, 2], mask: [true, false]}
    attrs: {value: 9007199254740993}
    dtypes: [int64]
    outputs: {out: [9007199254740993, 2]}
