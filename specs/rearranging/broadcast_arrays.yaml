op: broadcast_arrays
doc: Each array at the shape that they all broadcast to.
reference: rearranging.broadcast_arrays
family: rearrange
inputs: {arrays: {list: true}}
outputs: {out: {list: true}}
dtypes: [all]
grad: [arrays]
vjp: rearranging.broadcast_arrays_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {arrays: [[1, 2], [[3], [4]]]}
    dtypes: [float32, float64]
    outputs: {out: [[[1, 2], [1, 2]], [[3, 3], [4, 4]]]}
  - name: broadcast-both-ways
    inputs: {arrays: [{shape: [2, 3, 1, 5]}, {shape: [4, 1]}, {shape: []}]}
  - name: invalid-shapes
    inputs: {arrays: [{shape: [3, 4]}, {shape: [3, 5]}]}
    raises: true
