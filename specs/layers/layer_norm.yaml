op: layer_norm
doc: >-
  x at mean 0 and variance 1 over the axes from `axis` on, times a weight, plus a bias. Its statistics are the mean and
  1 / √(variance + eps), in which those axes have the extent 1.
reference: normalization.layer_norm
family: layer
generate: normalization.layer_norm_inputs
inputs:
  x: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true}
  bias: {shape: [hidden], optional: true}
outputs:
  out: {}
  mean: {dtype: any, only_with: return_statistics}
  inverse_deviation: {dtype: any, only_with: return_statistics}
dims: {batch: {usual: 2, optional: true}, rows: {usual: 3, optional: true}, hidden: 5}
draw: normalization.layer_parameters
attrs:
  axis: {default: -1, values: [1]}
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
  return_statistics: false
opt_in: [return_statistics]
dtypes: [floating]
grad: [x, weight, bias]
vjp: normalization.layer_norm_vjp
reduction_length: normalization.layer_norm_length
hidden_grad: normalization.layer_norm_hidden_grad
hidden: normalization.layer_norm_hidden
cases:
  - name: worked
    inputs: {x: [[1, 2, 6]]}
    dtypes: [float32]
    outputs: {out: [[-0.9258191, -0.4629096, 1.388729]]}
  - name: worked-statistics
    inputs: {x: [[1, 7]]}
    attrs: {eps: 16.0, return_statistics: true}
    dtypes: [float32]
    outputs: {out: [[-0.6, 0.6]], mean: [[4]], inverse_deviation: [[0.2]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 4]}, weight: {shape: [4]}, bias: {shape: [4]}}
