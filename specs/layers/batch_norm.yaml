op: batch_norm
doc: Each channel standardised by the given statistics, or in training by the batch's own.
reference: normalization.batch_norm
family: layer
generate: normalization.batch_norm_inputs
inputs:
  x: {shape: [batch, channels, height, width]}
  mean: {shape: [channels], optional: true}
  variance: {shape: [channels], optional: true}
  weight: {shape: [channels], optional: true}
  bias: {shape: [channels], optional: true}
dims: {batch: 2, channels: 3, height: {usual: 4, optional: true}, width: 5}
draw: normalization.running_statistics
attrs:
  training: {default: false, usual: true}
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: normalization.batch_norm_vjp
hidden_grad: normalization.batch_norm_hidden_grad
hidden: normalization.batch_norm_hidden
cases:
  - name: worked
    inputs: {x: [[1], [7]], mean: [3], variance: [3.75]}
    attrs: {eps: 0.25}
    dtypes: [float32, float64]
    outputs: {out: [[-1], [2]]}
  - name: rank-2
    inputs: {x: {shape: [6, 3]}, weight: {shape: [3]}, bias: {shape: [3]}}
    attrs: {training: true, eps: 0.25}
