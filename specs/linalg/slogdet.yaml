op: slogdet
doc: The sign of the determinant, and the logarithm of its magnitude.
reference: matrices.slogdet
family: matrix
generate: matrices.well_conditioned
inputs: [x]
outputs: [sign, logabsdet]
dtypes: [float32, float64, complex]
grad: [x]
vjp: matrices.slogdet_vjp
reduction_length: matrices.order
hidden: 1
cases:
  - name: worked
    inputs: {x: [[1, 2], [3, 4]]}
    dtypes: [float32, float64]
    outputs: {sign: -1, logabsdet: 0.693147}
  - name: worked-singular
    inputs: {x: [[1, 0], [0, 0]]}
    dtypes: [float32, float64]
    outputs: {sign: 0, logabsdet: -inf}
  - name: magnitude-past-overflow
    inputs: {x: [[1e30, 0], [0, 1e30]]}
    dtypes: [float32]
