op: max_pool
doc: The largest of each window, or NaN if there is one. Padding never wins.
reference: windows.max_pool
family: layer
generate: windows.pool_inputs
inputs:
  x: {shape: [batch, channels, depth, height, width]}
dims: {batch: 2, channels: 3, depth: {usual: 4, extra: true}, height: {usual: 6, optional: true}, width: 7}
attrs:
  kernel: {required: true, values: [[2, 3], [3], [2, 2, 2]]}
  stride: {default: null, values: [1, 2]}  # null is the kernel
  padding: {default: 0, values: [1]}
  same_padding: false  # In place of padding: what gives each stride an output, with any odd one at the end.
  dilation: {default: 1, values: [2]}
  ceil_mode: false
dtypes: [floating]
grad: [x]
vjp: windows.max_pool_vjp
accuracy: exact
reduction_length: windows.pool_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[1, 3, 2, 0, 5]]]}
    attrs: {kernel: [2], ceil_mode: true}
    dtypes: [float32, float64]
    outputs: {out: [[[3, 2, 5]]]}
  - name: worked-same-padding
    inputs: {x: [[[0, 1, 2, 3, 4]]]}
    attrs: {kernel: [2], stride: 1, same_padding: true, dilation: 2}
    dtypes: [float32, float64]
    outputs: {out: [[[1, 2, 3, 4, 3]]]}
  - name: worked-minus-inf
    inputs: {x: [[[[-inf, -inf], [-inf, -inf]]]]}
    attrs: {kernel: [2, 2], stride: 1}
    dtypes: [float32, float64]
    outputs: {out: [[[[-inf]]]]}
  - name: ordinary-last-window-in-padding
    inputs: {x: {shape: [1, 2, 5, 5]}}
    attrs: {kernel: [2, 2], padding: 1, ceil_mode: true}
  - name: ordinary-kernel-beyond-image
    inputs: {x: {shape: [1, 2, 2, 4]}}
    attrs: {kernel: [3, 3], stride: 1, padding: 1}
  - name: ordinary-kernel-beyond-volume
    inputs: {x: {shape: [1, 2, 2, 4, 2]}}
    attrs: {kernel: [3, 3, 3], stride: 1, padding: 1}
  - name: empty-batch
    inputs: {x: {shape: [0, 2, 4, 4]}}
    attrs: {kernel: [2, 2]}
  - name: ordinary-same-padding-sparse  # the stride skips more than the window would need to be padded
    inputs: {x: {shape: [1, 2, 6, 8]}}
    attrs: {kernel: [1, 2], stride: 4, same_padding: true}
  - name: worked-same-padding-skips-last
    inputs: {x: [[[[0, 1, 2, 3], [4, 5, 6, 7]]]]}
    attrs: {kernel: [1, 1], stride: 2, same_padding: true}
    dtypes: [float32, float64]
    outputs: {out: [[[[0, 2]]]]}
