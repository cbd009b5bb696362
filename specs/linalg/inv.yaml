op: inv
doc: The inverse.
reference: matrices.inv
family: matrix
generate: matrices.well_conditioned
inputs: [x]
dtypes: [float32, float64, complex]
grad: [x]
vjp: matrices.inv_vjp
reduction_length: matrices.order
hidden: matrices.inv_hidden
cases:
  - name: worked
    inputs: {x: [[2, 1], [1, 3]]}
    dtypes: [float32, float64]
    outputs: {out: [[0.6, -0.2], [-0.2, 0.4]]}
