op: svdvals
doc: The singular values, in descending order.
reference: decompositions.svdvals
family: matrix
generate: matrices.well_conditioned
inputs: [x]
dtypes: [float32, float64, complex]
grad: [x]
vjp: decompositions.svdvals_vjp
reduction_length: matrices.order
hidden: decompositions.spectrum_hidden
cases:
  - name: worked
    inputs: {x: [[3, 0], [0, -4], [0, 0]]}
    dtypes: [float32, float64]
    outputs: {out: [4, 3]}
  - name: ordinary-wide
    inputs: {x: {shape: [2, 3, 6]}}
