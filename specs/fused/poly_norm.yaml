op: poly_norm
doc: The rms_norm of x³, of x² and of x on the last axis, each times its weight in that order, summed, plus a bias.
reference: fused_norms.poly_norm
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  weight: {shape: [3]}
  bias: {shape: [1], optional: true}
dims: {batch: {usual: 2, extra: true}, rows: 6, hidden: 5}
attrs:
  eps: {default: 1e-6, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: fused_norms.poly_norm_vjp
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: fused_norms.poly_norm_hidden_grad
cases:
  - name: worked
    inputs: {x: [[-3, 0, 0, 0]], weight: [1, 10, 100], bias: [0.5]}
    attrs: {eps: 0.0}
    dtypes: [float32, float64]
    outputs: {out: [[-181.5, 0.5, 0.5, 0.5]]}
