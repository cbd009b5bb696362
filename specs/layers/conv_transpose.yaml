op: conv_transpose
doc: The transpose of conv. The weight is (in, out / groups, *kernel).
reference: windows.conv_transpose
family: layer
generate: windows.conv_transpose_inputs
inputs:
  x: {shape: [batch, groups*in_channels, depth, height, width]}
  weight: {shape: [groups*in_channels, out_channels, kernel_depth, kernel_height, kernel_width]}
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
  output_padding: {default: 0, values: [1]}
  dilation: {default: 1, values: [2]}
  groups: {default: 1, values: [2]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: windows.conv_transpose_vjp
reduction_length: windows.conv_transpose_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[1, 2]]], weight: [[[1, -2, 3]]]}
    attrs: {stride: 2}
    dtypes: [float32, float64]
    outputs: {out: [[[1, -2, 5, -4, 6]]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}, weight: {shape: [2, 3, 2, 2]}}
