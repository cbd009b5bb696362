op: adaptive_avg_pool
doc: The mean of each of so many bins, which overlap where they do not divide the axis.
reference: windows.adaptive_avg_pool
family: layer
generate: windows.images
inputs:
  x: {shape: [batch, channels, depth, height, width]}
dims: {batch: 2, channels: 3, depth: {usual: 4, extra: true}, height: {usual: 6, optional: true}, width: 7}
attrs:
  output_size: {required: true, values: [[2, 5], [1, 1], [4], [2, 1, 3], [4, 20]]}
dtypes: [floating]
grad: [x]
vjp: windows.adaptive_avg_pool_vjp
reduction_length: windows.adaptive_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[1, 3, 8]]]}
    attrs: {output_size: [2]}
    dtypes: [float32, float64]
    outputs: {out: [[[2, 5.5]]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}}
    attrs: {output_size: [2, 2]}
