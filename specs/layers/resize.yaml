op: resize
doc: An image at another size. The nearest pixel is the one at or before the scaled index.
reference: sampling.resize
family: layer
generate: sampling.resize_inputs
inputs:
  x: {shape: [batch, channels, depth, height, width]}
dims: {batch: 2, channels: 3, depth: {usual: 4, extra: true}, height: {usual: 6, optional: true}, width: 7}
attrs:
  size: {default: null, usual: [4, 24], values: [[2, 7], [1, 1], [30], [3, 2, 9]]}
  scale_factor: null  # In place of size. The length is rounded down, and the coordinates keep the factor.
  mode: {default: nearest, usual: linear, values: [nearest, cubic]}
  align_corners: false
  antialias: false
dtypes: [floating]
grad: [x]
vjp: sampling.resize_vjp
reduction_length: 4
hidden: sampling.coordinate_hidden
hidden_grad: sampling.resize_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[0, 4]]]}
    attrs: {size: [4], mode: linear}
    dtypes: [float32, float64]
    outputs: {out: [[[0, 1, 3, 4]]]}
  - name: worked-antialias
    inputs: {x: [[[[0], [7], [14], [21]]]]}
    attrs: {size: [2, 1], mode: linear, antialias: true}
    dtypes: [float32, float64]
    outputs: {out: [[[[5], [16]]]]}
  - name: worked-scale-factor
    inputs: {x: [[[0, 6, 12]]]}
    attrs: {scale_factor: [1.5], mode: linear}
    dtypes: [float32, float64]
    outputs: {out: [[[0, 3, 7, 11]]]}
  - name: worked-scale-factor-to-same-size
    inputs: {x: [[[0, 5, 10]]]}
    attrs: {scale_factor: [1.25], mode: linear}
    dtypes: [float32, float64]
    outputs: {out: [[[0, 3.5, 7.5]]]}
  - name: ordinary-scale-factor
    inputs: {x: {shape: [1, 2, 3, 7]}}
    attrs: {scale_factor: [2.25, 0.75]}
    sweep: {mode: [nearest, linear, cubic]}
  - name: ordinary-scale-factor-to-same-size
    inputs: {x: {shape: [1, 2, 3, 7]}}
    attrs: {scale_factor: [1.25, 1.125]}
    sweep: {mode: [nearest, linear]}
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}}
    attrs: {size: [2, 2]}
  - name: long-axis-image
    inputs: {x: {shape: [1, 1, 2, 4099]}}
    attrs: {size: [2, 67]}
    sweep: {mode: [nearest, linear]}
