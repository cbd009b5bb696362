op: gated_mlp
doc: (activation(x @ gate.T) · (x @ up.T)) @ down.T.
reference: fused_products.gated_mlp
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  gate: {shape: [inner, hidden]}
  up: {shape: [inner, hidden]}
  down: {shape: [hidden, inner]}
dims: {batch: {usual: 2, extra: true}, rows: 3, hidden: 5, inner: 4}
draw: fused_products.mlp_weights
attrs:
  activation: {default: silu, values: [gelu, gelu_tanh]}
dtypes: [floating]
grad: [x, gate, up, down]
vjp: fused_products.gated_mlp_vjp
reduction_length: fused_products.mlp_length
hidden: fused_products.gated_mlp_hidden
hidden_grad: fused_products.gated_mlp_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 1]], gate: [[3, -1]], up: [[1, -2]], down: [[1], [-2]]}
    dtypes: [float32, float64]
    outputs: {out: [[-1.761594, 3.523188]]}
