op: solve_triangular
doc: The solution of T @ out = x2, where T is one triangle of x1, or with `transpose` that triangle's transpose.
reference: triangular.solve_triangular
family: matrix
generate: triangular.systems
inputs:
  x1: {shape: [batch, order, order]}
  x2: {shape: [batch, order, columns]}
dims: {batch: 2, order: {usual: 4, max: 260}, columns: 3}
draw: triangular.dominant_diagonal
scenarios: {unread-nan: triangular.unread_nan}
attrs:
  upper: false
  transpose: false
  unit_diagonal: false  # The diagonal is taken for ones, and not read.
dtypes: [float32, float64, complex]
grad: [x1, x2]
vjp: triangular.solve_triangular_vjp
reduction_length: matrices.order
hidden: triangular.column_peak
cases:
  - name: worked
    inputs: {x1: [[2, 9], [1, 4]], x2: [[6], [-5]]}
    dtypes: [float32, float64]
    outputs: {out: [[3], [-2]]}
  - name: worked-unread
    inputs: {x1: [[nan, 3], [nan, nan]], x2: [[7], [2]]}
    attrs: {upper: true, unit_diagonal: true}
    dtypes: [float32, float64]
    outputs: {out: [[1], [2]]}
  - name: broadcast
    inputs: {x1: [[2, 1], [1, 3]], x2: {shape: [3, 2, 4]}}
