op: add_layer_norm
doc: The layer_norm of x + residual on the last axis, and that sum.
reference: fused_norms.add_layer_norm
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  residual: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true}
  bias: {shape: [hidden], optional: true}
outputs: [out, total]
dims: {batch: {usual: 2, extra: true}, rows: 6, hidden: 5}
attrs:
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, residual, weight, bias]
vjp: fused_norms.add_layer_norm_vjp
reduction_length: linalg.last_extent
hidden: fused_norms.add_layer_norm_hidden
hidden_grad: fused_norms.add_layer_norm_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 3]], residual: [[0, 4]], weight: [1, 2], bias: [5, 0]}
    attrs: {eps: 16.0}
    dtypes: [float32, float64]
    outputs: {out: [[4.4, 1.2]], total: [[1, 7]]}
