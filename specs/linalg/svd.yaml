op: svd
doc: Orthonormal vectors on both sides, and the singular values in descending order.
reference: decompositions.svd
family: matrix
generate: matrices.well_conditioned
inputs: [x]
outputs: [U, S, Vh]
attrs:
  full_matrices: true
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.svd_vjp
reduction_length: matrices.order
property: decompositions.is_svd
cotangent: decompositions.svd_cotangent
hidden: 0
cases:
  - name: worked
    inputs: {x: [[3, 0], [0, -4]]}
    dtypes: [float32, float64]
    outputs: {U: [[0, 1], [1, 0]], S: [4, 3], Vh: [[0, -1], [1, 0]]}
  - name: ordinary-wide
    inputs: {x: {shape: [2, 3, 6]}}
    attrs: {full_matrices: false}
  - name: ordinary-tall
    inputs: {x: {shape: [2, 6, 3]}}
    attrs: {full_matrices: false}
  - name: ordinary-tall-full
    inputs: {x: {shape: [2, 6, 3]}}
