op: gated_rms_norm
doc: The rms_norm of x on the last axis, times silu(gate). With gate_first, the norm of that product instead.
reference: fused_norms.gated_rms_norm
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  gate: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true}
dims: {batch: {usual: 2, extra: true}, rows: 6, hidden: 5}
attrs:
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
  gate_first: false
dtypes: [floating]
grad: [x, gate, weight]
vjp: fused_norms.gated_rms_norm_vjp
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: fused_norms.gated_rms_norm_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 7]], gate: [[2, -1]], weight: [5, 5]}
    attrs: {eps: 0.0}
    dtypes: [float32, float64]
    outputs: {out: [[1.761594, -1.88259]]}
