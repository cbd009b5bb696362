op: cholesky
doc: The triangular factor of a Hermitian positive definite matrix.
reference: decompositions.cholesky
family: matrix
generate: matrices.positive_definite
inputs: {x: {hermitian: true}}
attrs:
  upper: false
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.cholesky_vjp
reduction_length: matrices.order
hidden: decompositions.cholesky_hidden
cases:
  - name: worked
    inputs: {x: [[4, 2], [2, 10]]}
    dtypes: [float32, float64]
    outputs: {out: [[2, 0], [1, 3]]}
