op: eigvals
doc: The eigenvalues of a square matrix, in any order. They have a complex dtype even when they are real.
reference: decompositions.eigvals
family: matrix
generate: matrices.diagonalisable
inputs: [x]
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.eigvals_vjp
reduction_length: matrices.order
property: decompositions.are_eigvals
cotangent: decompositions.eigvals_cotangent
hidden: decompositions.spectrum_hidden
cases:
  - name: worked
    inputs: {x: [[1, -2], [2, 1]]}
    dtypes: [float32, float64]
    outputs: {out: [1-2j, 1+2j]}
  - name: worked-all-real
    inputs: {x: [[3, 1], [0, 2]]}
    dtypes: [float32, float64]
    outputs: {out: [2+0j, 3+0j]}
