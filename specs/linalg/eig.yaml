op: eig
doc: The eigenvalues of a square matrix in any order, and eigenvectors of length 1 as columns. Both are complex.
reference: decompositions.eig
family: matrix
generate: matrices.diagonalisable
inputs: [x]
outputs: [eigenvalues, eigenvectors]
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.eig_vjp
reduction_length: matrices.order
property: decompositions.is_eig
cotangent: decompositions.eig_cotangent
hidden: 0
cases:
  - name: worked
    inputs: {x: [[1, 3], [0, 5]]}
    dtypes: [float32, float64]
    outputs: {eigenvalues: [1+0j, 5+0j], eigenvectors: [[1+0j, 0.6+0j], [0j, 0.8+0j]]}
