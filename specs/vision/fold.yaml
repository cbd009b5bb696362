op: fold
doc: Columns, as unfold makes them, put back as windows of an image with one to three axes. Where they overlap they add up.
reference: vision.fold
family: indexing
inputs:
  x: {shape: [batch, channels*kernel_height*kernel_width, rows*columns]}
dims:
  batch: 2
  channels: 2
  kernel_height: {usual: 2, min: 1, max: 7}
  kernel_width: {usual: 3, min: 1, max: 7}
  rows: {usual: 4, min: 1}  # of windows
  columns: {usual: 5, min: 1}
draw: vision.folded_image
scenarios: {line: vision.folded_line, volume: vision.folded_volume}
attrs:
  output_size: {required: true, values: [[5, 7]]}
  kernel: {required: true, values: [[2, 3]]}
  stride: {default: 1, values: [2, [1, 4]]}
  padding: {default: 0, values: [1, [0, 2]]}
  dilation: {default: 1, values: [2]}
dtypes: [floating]
grad: [x]
vjp: vision.fold_vjp
reduction_length: vision.taps
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[1, 2], [3, 4], [5, 6], [7, 8]]]}
    attrs: {output_size: [2, 3], kernel: [2, 2]}
    outputs: {out: [[[[1, 5, 4], [5, 13, 8]]]]}
  - name: worked-line
    inputs: {x: [[[1, 2], [3, 4], [5, 6]]]}
    attrs: {output_size: [4], kernel: [3], stride: 2, padding: 1}
    outputs: {out: [[[3, 7, 4, 6]]]}
  - name: ordinary-volume
    inputs: {x: {shape: [2, 24, 12]}}
    attrs: {output_size: [3, 4, 4], kernel: [2, 2, 3]}
  - name: invalid-windows
    inputs: {x: {shape: [1, 4, 5]}}
    attrs: {output_size: [3, 3], kernel: [2, 2]}
    raises: true
