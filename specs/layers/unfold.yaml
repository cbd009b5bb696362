op: unfold
doc: Each window of an image, with one to three spatial axes, as a column, with the channels first.
reference: windows.unfold
family: rearrange
inputs: [x]
scenarios: {line: vision.unfolded_line, volume: vision.unfolded_volume}
attrs:
  kernel: {required: true, values: [[2, 3]]}
  stride: {default: 1, values: [[1, 2]]}
  padding: {default: 0, values: [[1, 2]]}
  dilation: {default: 1, values: [2]}
  spatial_rank: 2
opt_in: [spatial_rank]
dtypes: [floating]
grad: [x]
vjp: windows.unfold_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[[1, 2, 3], [4, 5, 6]]]]}
    attrs: {kernel: [2, 2]}
    dtypes: [float32, float64]
    outputs: {out: [[[1, 2], [2, 3], [4, 5], [5, 6]]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}}
    attrs: {kernel: [2, 2]}
  - name: worked-line
    inputs: {x: [[[1, 2, 3, 4]]]}
    attrs: {kernel: [2], dilation: 2, spatial_rank: 1}
    dtypes: [float32, float64]
    outputs: {out: [[[1, 2], [3, 4]]]}
  - name: worked-volume
    inputs: {x: [[[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]]}
    attrs: {kernel: [2, 1, 2], spatial_rank: 3}
    dtypes: [float32, float64]
    outputs: {out: [[[1, 3], [2, 4], [5, 7], [6, 8]]]}
  - name: ordinary-line
    inputs: {x: {shape: [2, 3, 9]}}
    attrs: {kernel: [3], spatial_rank: 1}
    sweep: {stride: [1, 2], padding: [0, 2]}
  - name: ordinary-volume
    inputs: {x: {shape: [2, 2, 3, 4, 5]}}
    attrs: {kernel: [2, 2, 3], spatial_rank: 3}
    sweep: {stride: [1, [2, 1, 3]], padding: [0, [1, 0, 2]], dilation: [1, [1, 2, 1]]}
