op: matrix_power
doc: The n-th power, and for a negative n that of the inverse.
reference: matrices.matrix_power
family: matrix
generate: matrices.well_conditioned
inputs: [x]
attrs:
  n: {required: true, values: [3, 0, 1, -1, -2, 6]}
dtypes: [float32, float64, complex]
grad: [x]
vjp: matrices.matrix_power_vjp
reduction_length: matrices.order
hidden: matrices.matrix_power_hidden
cases:
  - name: worked
    inputs: {x: [[2, 1], [1, 3]]}
    attrs: {n: 2}
    dtypes: [float32, float64]
    outputs: {out: [[5, 5], [5, 10]]}
