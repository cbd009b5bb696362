op: det
doc: The determinant.
reference: matrices.det
family: matrix
generate: matrices.well_conditioned
inputs: [x]
dtypes: [float32, float64, complex]
grad: [x]
vjp: matrices.det_vjp
reduction_length: matrices.order
hidden: 0
cases:
  - name: worked
    inputs: {x: [[2, 1], [1, 3]]}
    dtypes: [float32, float64]
    outputs: {out: 5}
  - name: worked-singular
    inputs: {x: [[1, 2], [2, 4]]}
    dtypes: [float32, float64]
    outputs: {out: 0}
  - name: worked-pivot
    inputs: {x: [[0, 1], [1, 0]]}
    dtypes: [float32, float64]
    outputs: {out: -1}
  - name: worked-singular-order-3
    inputs: {x: [[1, 2, 3], [0, 0, 0], [2, 1, 5]]}
    dtypes: [float32, float64]
    outputs: {out: 0}
  - name: worked-singular-order-4
    inputs: {x: [[0, 1, 0, 2], [0, 1, 1, 0], [0, 0, 2, 1], [0, 1, 0, 3]]}
    dtypes: [float32, float64]
    outputs: {out: 0}
