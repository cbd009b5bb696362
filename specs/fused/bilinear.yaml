op: bilinear
doc: For each row and each matrix of the weight, x1 @ matrix @ x2, plus a bias.
reference: fused_products.bilinear
family: layer
inputs:
  x1: {shape: [rows, first]}
  x2: {shape: [rows, second]}
  weight: {shape: [out_features, first, second]}
  bias: {shape: [out_features], optional: true}
dims: {rows: 6, first: 5, second: 3, out_features: {usual: 4, max: 1025}}
dtypes: [floating]
grad: [x1, x2, weight, bias]
vjp: fused_products.bilinear_vjp
reduction_length: fused_products.bilinear_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [[1, 2]], x2: [[3, -1]], weight: [[[1, 2], [3, 4]]], bias: [0.5]}
    dtypes: [float32, float64]
    outputs: {out: [[11.5]]}
