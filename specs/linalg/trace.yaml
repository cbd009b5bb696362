op: trace
doc: The sum of a diagonal of each matrix. Integers widen to 64 bits, unless `dtype` says otherwise.
reference: linalg.trace
family: indexing
generate: linalg.trace_inputs
inputs:
  x: {shape: [batch, rows, columns]}
dims: {batch: {usual: 2, extra: true}, rows: 3, columns: 5}
outputs: {out: {dtype_attr: dtype}}
attrs:
  offset: {default: 0, values: [1, -2]}
  dtype: null
dtypes: [integer, floating, complex]
grad: [x]
vjp: linalg.trace_vjp
reduction_length: linalg.diagonal_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {offset: 1}
    dtypes: [float32, float64]
    outputs: {out: 8}
  - name: widens
    inputs: {x: [[100, 0], [0, 100]]}
    dtypes: [int8, uint8]
    outputs: {out: 200}
  - name: as-float64
    inputs: {x: {shape: [4, 4]}}
    attrs: {dtype: float64}
    dtypes: [float32]
  - name: ordinary-one-matrix
    inputs: {x: {shape: [4, 6]}}
  - name: ordinary-one-tall-matrix
    inputs: {x: {shape: [7, 3]}}
