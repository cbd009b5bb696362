op: matrix_rank
doc: The number of singular values above the larger of atol and rtol times the largest.
reference: linalg.matrix_rank
family: custom
generate: linalg.matrices_of_known_rank
inputs:
  x: {shape: [batch, rows, columns]}
dims: {rows: {max: 130}, columns: {max: 130}}
draw: linalg.low_rank
outputs: {out: {dtype: index}}
attrs:
  rtol: {default: null, values: [0.3]}  # null is eps times the longer side, or 0 when atol is given
  atol: {default: null, values: [20.5]}
  hermitian: {default: false, values: []}
dtypes: [float32, float64, complex]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [2, 4, 6], [1, 0, 1]]}
    outputs: {out: 2}
  - name: worked-rtol
    inputs: {x: [[4, 0, 0], [0, -1, 0], [0, 0, 0.125]]}
    attrs: {rtol: 0.3}
    dtypes: [float32, float64]
    outputs: {out: 1}
  - name: worked-atol
    inputs: {x: [[4, 0, 0], [0, -1, 0], [0, 0, 0.125]]}
    attrs: {atol: 0.3}
    dtypes: [float32, float64]
    outputs: {out: 2}
  - name: hermitian
    inputs: {x: [[4, 0, 0], [0, -1, 0], [0, 0, 0.125]]}
    attrs: {hermitian: true}
    dtypes: [float32, float64]
    outputs: {out: 3}
  - name: hermitian-complex
    inputs: {x: [[1, 2j, 0], [-2j, 4, 0], [0, 0, -3]]}
    attrs: {hermitian: true}
    dtypes: [complex]
    outputs: {out: 2}
  - name: zero-matrix
    inputs: {x: {shape: [3, 4], fill: 0}}
    dtypes: [float32, float64]
    outputs: {out: 0}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 4, 5]}}
