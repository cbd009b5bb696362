op: conv
doc: Cross-correlation over one to three spatial axes. The weight is (out, in / groups, *kernel).
reference: windows.conv
family: layer
generate: windows.conv_inputs
inputs:
  x: {shape: [batch, groups*in_channels, depth, height, width]}
  weight: {shape: [groups*out_channels, in_channels, kernel_depth, kernel_height, kernel_width]}
  bias: {shape: [groups*out_channels], optional: true}
dims:
  batch: 2
  in_channels: 3
  out_channels: 4
  depth: {usual: 4, extra: true}
  height: {usual: 6, optional: true}
  width: 7
  kernel_depth: {usual: 2, max: 3, follows: depth}
  kernel_height: {usual: 3, max: 7, follows: height}
  kernel_width: {usual: 3, max: 7}
scenarios: {depthwise: windows.depthwise}
attrs:
  stride: {default: 1, values: [2, [2], [1, 2, 3]]}
  padding: {default: 0, values: [[1, 2]]}
  same_padding: false  # In place of padding: what gives each stride an output, with any odd one at the end.
  dilation: {default: 1, values: [2]}
  groups: {default: 1, values: [2]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: windows.conv_vjp
reduction_length: windows.conv_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[1, 2, 3, 4]]], weight: [[[1, -2]]], bias: [10]}
    dtypes: [float32, float64]
    outputs: {out: [[[7, 6, 5]]]}
  - name: worked-same-padding
    inputs: {x: [[[[1, 2, 3, 4]]]], weight: [[[[1, 10]]]]}
    attrs: {same_padding: true, dilation: 2}
    dtypes: [float32, float64]
    outputs: {out: [[[[20, 31, 42, 3]]]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}, weight: {shape: [3, 2, 2, 2]}}
  - name: invalid-channels
    inputs: {x: {shape: [1, 3, 4, 4]}, weight: {shape: [2, 2, 2, 2]}}
    raises: true
  - name: ordinary-same-padding-sparse  # the stride skips more than the window would need to be padded
    inputs: {x: {shape: [1, 2, 6, 8]}, weight: {shape: [3, 2, 1, 2]}}
    attrs: {stride: 4, same_padding: true}
