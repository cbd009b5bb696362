op: resize
doc: An image at another size. The nearest pixel is the one at or before the scaled index.
reference: sampling.resize
family: layer
generate: sampling.resize_inputs
inputs: [x]
attrs:
  size: {required: true, values: [[4, 24], [2, 7], [1, 1], [30], [3, 2, 9]]}
  mode: {default: nearest, usual: linear, values: [nearest, cubic]}
  align_corners: false
  antialias: false
dtypes: [floating]
grad: [x]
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
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}}
    attrs: {size: [2, 2]}
