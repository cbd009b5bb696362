op: grid_sample
doc: An image at the (x, y) points of a grid, on which it spans -1 to 1.
reference: sampling.grid_sample
family: layer
generate: sampling.grid_sample_inputs
inputs:
  x: {shape: [batch, channels, height, width]}
  grid: {shape: [batch, out_height, out_width, 2]}
dims: {batch: 2, channels: 3, height: 4, width: 5, out_height: 3, out_width: 6}
draw: sampling.grid
attrs:
  mode: {default: linear, values: [nearest]}
  padding_mode: {default: zeros, values: [border, reflection]}
  align_corners: false
dtypes: [floating]
grad: [x, grid]
vjp: sampling.grid_sample_vjp
reduction_length: 4
hidden: sampling.coordinate_hidden
hidden_grad: sampling.grid_sample_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[[0, 4], [8, 12]]]], grid: [[[[0, 0], [0.25, -0.25]]]]}
    dtypes: [float32, float64]
    outputs: {out: [[[[6, 5]]]]}
  - name: worked-pixel-beyond-int32
    inputs: {x: [[[[1, 2, 3, 4], [5, 6, 7, 8]]]], grid: [[[[4e9, 0.25], [-4e9, 0.25]]]]}
    attrs: {padding_mode: border}
    dtypes: [float32, float64]
    outputs: {out: [[[[7, 4]]]]}
  - name: long-axis-image
    inputs: {x: {shape: [1, 1, 250, 255]}, grid: {shape: [1, 3, 4, 2], uniform: [-0.9, 0.9]}}
