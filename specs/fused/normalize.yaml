op: normalize
doc: x over its p-norm along an axis, or over eps if that is larger.
reference: fused_norms.normalize
family: along_axis
inputs: [x]
attrs:
  p: {default: 2, values: [1, 3]}
  axis: -1
  eps: {default: 1e-12, values: [4.0]}
dtypes: [floating]
grad: [x]
vjp: fused_norms.normalize_vjp
hidden: 0
hidden_grad: fused_norms.normalize_hidden_grad
cases:
  - name: worked
    inputs: {x: [[3, -4], [0, 0]]}
    dtypes: [float32, float64]
    outputs: {out: [[0.6, -0.8], [0, 0]]}
  - name: worked-clamped
    inputs: {x: [[3, -5], [1, 1]]}
    attrs: {p: 1, eps: 4.0}
    dtypes: [float32, float64]
    outputs: {out: [[0.375, -0.625], [0.25, 0.25]]}
