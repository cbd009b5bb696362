op: pinv
doc: The pseudo-inverse, without the singular values below rtol times the largest.
reference: matrices.pinv
family: matrix
generate: matrices.well_conditioned
inputs: [x]
attrs:
  rtol: {default: null, values: [0.5]}
dtypes: [float32, float64, complex]
grad: [x]
vjp: matrices.pinv_vjp
reduction_length: matrices.order
hidden: matrices.pinv_hidden
hidden_grad: matrices.pinv_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 0], [0, 2], [0, 0]]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 0, 0], [0, 0.5, 0]]}
  - name: ordinary-wide
    inputs: {x: {shape: [2, 3, 6]}}
  - name: ordinary-tall
    inputs: {x: {shape: [2, 6, 3]}}
