op: eigh
doc: The eigenvalues of a Hermitian matrix in ascending order, and orthonormal eigenvectors as columns.
reference: decompositions.eigh
family: matrix
generate: matrices.indefinite
inputs: {x: {hermitian: true}}
outputs: [eigenvalues, eigenvectors]
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.eigh_vjp
reduction_length: matrices.order
property: decompositions.is_eigh
cotangent: decompositions.eigh_cotangent
hidden: 0
cases:
  - name: worked
    inputs: {x: [[2, 0], [0, 1]]}
    dtypes: [float32, float64]
    outputs: {eigenvalues: [1, 2], eigenvectors: [[0, 1], [1, 0]]}
