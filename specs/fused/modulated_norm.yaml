op: modulated_norm
doc: The rms_norm of x on the last axis, or its layer_norm if centred, times 1 + scale, plus shift. A sample's rows share those two.
reference: fused_norms.modulated_norm
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true}
  scale: {shape: [batch, hidden]}
  shift: {shape: [batch, hidden], optional: true}
dims: {batch: 2, rows: 3, hidden: 5}
attrs:
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
  centred: false
dtypes: [floating]
grad: [x, weight, scale, shift]
vjp: fused_norms.modulated_norm_vjp
reduction_length: linalg.last_extent
hidden: fused_norms.modulated_norm_hidden
hidden_grad: fused_norms.modulated_norm_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[1, 7], [7, 1]]], scale: [[4, -2]], shift: [[0, 1]]}
    attrs: {eps: 0.0}
    dtypes: [float32, float64]
    outputs: {out: [[[1, -0.4], [7, 0.8]]]}
