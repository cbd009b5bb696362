op: add_rms_norm
doc: The rms_norm of x + residual on the last axis, and that sum.
reference: fused_norms.add_rms_norm
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  residual: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true}
outputs: [out, total]
dims: {batch: {usual: 2, extra: true}, rows: 6, hidden: 5}
attrs:
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
  weight_offset: {default: 0.0, values: [1.0]}
dtypes: [floating]
grad: [x, residual, weight]
vjp: fused_norms.add_rms_norm_vjp
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: fused_norms.add_rms_norm_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 3]], residual: [[0, 4]], weight: [1, 2]}
    attrs: {eps: 0.0}
    dtypes: [float32, float64]
    outputs: {out: [[0.2, 2.8]], total: [[1, 7]]}
