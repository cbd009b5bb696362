op: instance_norm
doc: x at mean 0 and variance 1 in each channel of each sample, with a weight and a bias.
reference: normalization.instance_norm
family: layer
generate: normalization.channel_inputs
inputs:
  x: {shape: [batch, channels, height, width]}
  weight: {shape: [channels], optional: true}
  bias: {shape: [channels], optional: true}
dims: {batch: 2, channels: 3, height: {usual: 4, optional: true}, width: 5}
attrs:
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: normalization.instance_norm_vjp
hidden_grad: normalization.instance_norm_hidden_grad
hidden: normalization.instance_norm_hidden
cases:
  - name: worked
    inputs: {x: [[[1, 2, 6]]]}
    dtypes: [float32]
    outputs: {out: [[[-0.9258191, -0.4629096, 1.388729]]]}
  - name: rank-5
    inputs: {x: {shape: [2, 2, 2, 3, 2]}}
    attrs: {eps: 0.25}
