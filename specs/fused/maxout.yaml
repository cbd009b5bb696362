op: maxout
doc: The largest of each run of `groups` consecutive channels on axis 1.
reference: winners.maxout
family: layer
inputs:
  x: {shape: [batch, channels*groups, height, width]}
dims: {batch: 2, channels: 2, height: 2, width: 5}
attrs:
  groups: {required: true, values: [3, 2]}
dtypes: [floating]
grad: [x]
vjp: winners.maxout_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[[1]], [[4]], [[-2]], [[-3]]]]}
    attrs: {groups: 2}
    dtypes: [float32, float64]
    outputs: {out: [[[[4]], [[-2]]]]}
  - name: ordinary-six-channels
    inputs: {x: {shape: [2, 6, 2, 3]}}
    sweep: {groups: [2, 6, 1]}
