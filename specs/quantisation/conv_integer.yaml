op: conv_integer
doc: A convolution of (x - zero_x) with (weight - zero_weight), exactly, in int32. It pads x with zero_x.
reference: quantised_products.conv_integer
inputs:
  x: {shape: [batch, groups*in_channels, height, width]}
  weight: {shape: [groups*out_channels, in_channels, kernel_height, kernel_width]}
  zero_x: {optional: true}
  zero_weight: {optional: true}
outputs: {out: {dtype: int32}}
draw: quantised_products.conv_integer_inputs
dims:
  batch: 2
  in_channels: {usual: 3, max: 512}  # No longer sum is sure to fit.
  out_channels: 4
  height: 6
  width: 7
  kernel_height: {usual: 3, max: 7}
  kernel_width: {usual: 3, max: 7}
attrs:
  stride: {default: 1, values: [2]}
  padding: {default: 0, values: [[1, 2]]}
  dilation: {default: 1, values: [2]}
  groups: {default: 1, values: [2]}
dtypes: [int8, uint8]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [[[[3, 5]]]], weight: [[[[2, 11]]]], zero_x: 1, zero_weight: 1}
    attrs: {padding: [0, 1]}
    outputs: {out: [[[[20, 42, 4]]]]}
