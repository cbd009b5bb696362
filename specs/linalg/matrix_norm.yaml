op: matrix_norm
doc: The Frobenius or nuclear norm, or the extreme column sum, singular value or row sum.
reference: matrices.matrix_norm
family: matrix
generate: matrices.norm_inputs
inputs: [x]
attrs:
  keepdims: false
  ord: {default: fro, values: [nuc, 1, -1, 2, -2, inf, -inf]}
dtypes: [floating, complex]
grad: [x]
vjp: matrices.matrix_norm_vjp
reduction_length: matrices.order
hidden: matrices.matrix_norm_hidden
cases:
  - name: worked
    inputs: {x: [[1, -2], [2, 4]]}
    dtypes: [float32, float64]
    outputs: {out: 5}
  - name: worked-outlier  # the squares leave float16, and the norm does not
    inputs: {x: [[300, 400]]}
    dtypes: [float16]
    outputs: {out: 500}
  - name: ordinary-wide
    inputs: {x: {shape: [2, 3, 6]}}
    attrs: {ord: 1}
