op: masked_select
doc: The elements where the mask is set, in row order.
reference: indexing.masked_select
family: indexing
generate: indexing.masked_inputs
inputs:
  x: {shape: [batch, rows, columns]}
  mask: {shape: [batch, rows, columns], dtype: bool}
dims: {batch: {usual: 2, extra: true}, rows: 3, columns: 5}
dtypes: [all]
grad: [x]
vjp: indexing.masked_select_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]], mask: [true, false, true]}
    dtypes: [float32, float64]
    outputs: {out: [1, 3, 4, 6]}
  - name: empty-result
    inputs: {x: {shape: [3]}, mask: [false, false, false]}
  - name: zero-dim
    inputs: {x: {shape: []}, mask: true}
