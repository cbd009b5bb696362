op: unfold
doc: Each window of an image as a column, with the channels first.
reference: windows.unfold
family: rearrange
inputs: [x]
attrs:
  kernel: {required: true, values: [[2, 3]]}
  stride: {default: 1, values: [[1, 2]]}
  padding: {default: 0, values: [[1, 2]]}
  dilation: {default: 1, values: [2]}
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
