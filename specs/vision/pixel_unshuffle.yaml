op: pixel_unshuffle
doc: Each cell of factor × factor pixels as so many consecutive channels, in row order. It undoes pixel_shuffle.
reference: vision.pixel_unshuffle
family: indexing
inputs:
  x: {shape: [batch, channels, factor*height, factor*width]}
dims: {batch: 2, channels: 3, height: 2, width: 4}
view: true
attrs:
  factor: {required: true, values: [2, 1, 3]}
dtypes: [floating]
grad: [x]
vjp: vision.pixel_unshuffle_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]]}
    attrs: {factor: 2}
    outputs: {out: [[[[1]], [[2]], [[3]], [[4]], [[5]], [[6]], [[7]], [[8]]]]}
  - name: invalid-width
    inputs: {x: {shape: [1, 2, 4, 5]}}
    attrs: {factor: 2}
    raises: true
