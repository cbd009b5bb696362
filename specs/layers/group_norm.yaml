op: group_norm
doc: x at mean 0 and variance 1 in each group of channels, with a weight and a bias for each channel.
reference: normalization.group_norm
family: layer
generate: normalization.channel_inputs
inputs:
  x: {shape: [batch, groups*channels, height, width]}
  weight: {shape: [groups*channels], optional: true}
  bias: {shape: [groups*channels], optional: true}
dims: {batch: 2, channels: 3, height: {usual: 4, optional: true}, width: 5}
scenarios: {many-groups: normalization.many_groups}
attrs:
  groups: {required: true, values: [2, 1]}
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: normalization.group_norm_vjp
hidden_grad: normalization.group_norm_hidden_grad
hidden: normalization.group_norm_hidden
cases:
  - name: worked
    inputs: {x: [[[[10000, 10001]], [[10002, 10003]]]]}
    attrs: {groups: 1}
    dtypes: [float32]
    outputs: {out: [[[[-1.341635, -0.447212]], [[0.447212, 1.341635]]]]}
  - name: rank-2
    inputs: {x: {shape: [3, 6]}, weight: {shape: [6]}, bias: {shape: [6]}}
    attrs: {groups: 2, eps: 0.25}
  - name: rank-5
    inputs: {x: {shape: [2, 4, 2, 3, 2]}}
    attrs: {groups: 2, eps: 0.25}
  - name: invalid-groups
    inputs: {x: {shape: [2, 5, 3]}}
    attrs: {groups: 2}
    raises: true
