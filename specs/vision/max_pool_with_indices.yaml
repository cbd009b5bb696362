op: max_pool_with_indices
doc: The result of max_pool, and the place of each maximum in its channel's flattened image. Of equal ones, any.
reference: vision.max_pool_with_indices
family: layer
generate: windows.pool_inputs
inputs:
  x: {shape: [batch, channels, depth, height, width]}
outputs: {values: {}, indices: {dtype: index}}
dims: {batch: 2, channels: 3, depth: {usual: 4, extra: true}, height: {usual: 6, optional: true}, width: 7}
attrs:
  kernel: {required: true, values: [[2, 3], [3], [2, 2, 2]]}
  stride: {default: null, values: [1, 2]}  # null is the kernel
  padding: {default: 0, values: [1]}
  dilation: {default: 1, values: [2]}
  ceil_mode: false
dtypes: [floating]
grad: [x]
vjp: vision.max_pool_with_indices_vjp
accuracy: exact
property: vision.picks_window_peaks
reduction_length: vision.taps
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[[1, 3, 2], [0, 2, 5]], [[9, 1, 1], [1, 1, 2]]]]}
    attrs: {kernel: [2, 2], stride: 1}
    outputs: {values: [[[[3, 5]], [[9, 2]]]], indices: [[[[1, 5]], [[0, 5]]]]}
