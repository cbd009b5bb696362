op: linear
doc: x @ weight.T + bias.
reference: linalg.linear
family: layer
generate: linalg.linear_inputs
inputs:
  x: {shape: [batch, rows, in_features]}
  weight: {shape: [out_features, in_features]}
  bias: {shape: [out_features], optional: true}
dims: {batch: {usual: 2, optional: true}, rows: {usual: 3, optional: true}, in_features: 4, out_features: 5}
dtypes: [floating]
grad: [x, weight, bias]
vjp: linalg.linear_vjp
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2]], weight: [[3, 4], [5, 6]], bias: [1, -1]}
    dtypes: [float32, float64]
    outputs: {out: [[12, 16]]}
  - name: rank-1
    inputs: {x: {shape: [5]}, weight: {shape: [3, 5]}, bias: {shape: [3]}}
