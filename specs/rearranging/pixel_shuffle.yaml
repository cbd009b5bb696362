op: pixel_shuffle
doc: Each group of factor² channels spread over a cell of the image.
reference: rearranging.pixel_shuffle
family: rearrange
inputs: [x]
dims: {channels: {usual: 4, multiple_of: 4}}
attrs:
  factor: {required: true, values: [2, 1]}
dtypes: [floating]
grad: [x]
vjp: rearranging.pixel_shuffle_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[[1]], [[2]], [[3]], [[4]]]]}
    attrs: {factor: 2}
    dtypes: [float32, float64]
    outputs: {out: [[[[1, 2], [3, 4]]]]}
  - name: ordinary-two-channels
    inputs: {x: {shape: [2, 18, 2, 3]}}
    attrs: {factor: 3}
  - name: empty-batch
    inputs: {x: {shape: [0, 4, 2, 3]}}
    attrs: {factor: 2}
  - name: invalid-channels
    inputs: {x: {shape: [1, 6, 2, 2]}}
    attrs: {factor: 2}
    raises: true
