op: roi_align
doc: >-
  The mean of a grid of bilinear samples in each bin of each box (x1, y1, x2, y2). A sample over a pixel outside the
  image is zero, and a nearer one moves to its edge.
reference: vision.roi_align
family: indexing
inputs:
  x: {shape: [batch, channels, height, width]}
  boxes: {shape: [regions, 4], dtype: float32}
  images: {shape: [regions], dtype: index, below: batch}
dims: {batch: 2, channels: 3, height: {usual: 6, min: 1, max: 1025}, width: {usual: 7, min: 1, max: 1025}, regions: 5}
draw: vision.regions
scenarios: {overhanging: vision.overhanging, tiny: vision.within_a_pixel, shuffled: vision.shuffled_images}
attrs:
  output_size: {required: true, values: [[2, 3], [1, 1], [7, 7]]}
  spatial_scale: {default: 1.0, values: [0.25]}
  sampling_ratio: {default: 0, values: [2]}  # Samples along each side of a bin. 0 is its size, rounded up.
  aligned: true  # Pixels are centred at halves. Without it they are at whole numbers, and a box is at least 1 × 1.
dtypes: [floating]
grad: [x]
vjp: vision.roi_align_vjp
reduction_length: vision.bin_samples
hidden: vision.roi_align_hidden
hidden_grad: vision.roi_align_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[[0, 4, 16], [8, 12, 32]]]], boxes: [[0.5, 0.5, 2.5, 1.5]], images: [0]}
    attrs: {output_size: [1, 2], sampling_ratio: 1}
    outputs: {out: [[[[6, 16]]]]}
  - name: worked-whole-pixels
    inputs: {x: [[[[0, 4, 16, 64], [8, 12, 32, 0]]]], boxes: [[0, 0, 4, 2]], images: [0]}
    attrs: {output_size: [1, 2]}
    outputs: {out: [[[[6, 28]]]]}
  - name: ordinary-outside-and-flat
    inputs:
      x: {shape: [1, 2, 4, 5]}
      boxes: [[-2.3, -1.9, 2.2, 6.4], [9.1, 9.2, 11.3, 12.4], [1.25, 0.5, 1.25, 2.75]]
      images: [0, 0, 0]
    attrs: {output_size: [2, 2]}
    sweep: {aligned: [true, false], sampling_ratio: [0, 2]}
