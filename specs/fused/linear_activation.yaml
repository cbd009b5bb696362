op: linear_activation
doc: An activation of x @ weight.T + bias.
reference: fused_products.linear_activation
family: layer
inputs:
  x: {shape: [batch, rows, in_features]}
  weight: {shape: [out_features, in_features]}
  bias: {shape: [out_features], optional: true}
dims: {batch: {usual: 2, extra: true}, rows: 6, in_features: 4, out_features: 5}
draw: fused_products.layer_weight
attrs:
  activation: {default: relu, values: [gelu, gelu_tanh, silu]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: fused_products.linear_activation_vjp
reduction_length: linalg.last_extent
hidden: fused_products.linear_activation_hidden
hidden_grad: fused_products.linear_activation_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2]], weight: [[3, 4], [5, -6]], bias: [1, 2]}
    dtypes: [float32, float64]
    outputs: {out: [[12, 0]]}
