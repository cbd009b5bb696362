op: qlinear_conv
doc: conv_integer plus an int32 bias, quantised again under scale_out and zero_out.
reference: quantised_products.qlinear_conv
inputs:
  x: {shape: [batch, groups*in_channels, height, width]}
  scale_x: {dtype: float32}
  zero_x: {}
  weight: {shape: [groups*out_channels, in_channels, kernel_height, kernel_width]}
  scale_weight: {dtype: float32}
  zero_weight: {}
  scale_out: {dtype: float32}
  zero_out: {}
  bias: {dtype: int32, optional: true}
draw: quantised_products.qlinear_conv_inputs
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
cases:
  - name: worked
    inputs: {x: [[[[3, 5, 1]]]], scale_x: 0.5, zero_x: 1, weight: [[[[4, 5]]]], scale_weight: 0.25, zero_weight: 0,
      scale_out: 0.5, zero_out: 10, bias: [5]}
    outputs: {out: [[[[18, 15]]]]}
