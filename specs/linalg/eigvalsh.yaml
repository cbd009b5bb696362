op: eigvalsh
doc: The eigenvalues of a Hermitian matrix, in ascending order.
reference: decompositions.eigvalsh
family: matrix
generate: matrices.indefinite
inputs: {x: {hermitian: true}}
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.eigvalsh_vjp
reduction_length: matrices.order
hidden: decompositions.spectrum_hidden
cases:
  - name: worked
    inputs: {x: [[2, 1], [1, 2]]}
    dtypes: [float32, float64]
    outputs: {out: [1, 3]}
