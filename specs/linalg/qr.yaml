op: qr
doc: Orthonormal columns, times an upper triangular matrix.
reference: decompositions.qr
family: matrix
generate: matrices.well_conditioned
inputs: [x]
outputs: [Q, R]
attrs:
  mode: {default: reduced, values: [complete]}
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.qr_vjp
reduction_length: matrices.order
property: decompositions.is_qr
cotangent: decompositions.qr_cotangent
hidden: 0
hidden_grad: decompositions.qr_hidden_grad
cases:
  - name: worked
    inputs: {x: [[3, 0], [4, 5]]}
    dtypes: [float32, float64]
    outputs: {Q: [[0.6, -0.8], [0.8, 0.6]], R: [[5, 4], [0, 3]]}
  - name: ordinary-tall
    inputs: {x: {shape: [2, 6, 3]}}
  - name: ordinary-tall-complete
    inputs: {x: {shape: [2, 6, 3]}}
    attrs: {mode: complete}
  - name: ordinary-wide
    inputs: {x: [[2, 1, 0], [1, 3, -1]]}
