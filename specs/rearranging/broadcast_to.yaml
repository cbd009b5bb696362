op: broadcast_to
doc: The array repeated along new axes, and along those of length 1.
reference: rearranging.broadcast_to
family: rearrange
inputs: [x]
draw: rearranging.stretched
attrs:
  shape: {required: true, values: [[2, 3, 4, 5], [3, 4, 5]]}
dtypes: [all]
grad: [x]
vjp: rearranging.broadcast_to_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1], [2]]}
    attrs: {shape: [2, 3]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 1, 1], [2, 2, 2]]}
  - name: broadcast-both-ways
    inputs: {x: {shape: [3, 1, 5]}}
    attrs: {shape: [2, 3, 4, 5]}
  - name: zero-dim
    inputs: {x: {shape: []}}
    attrs: {shape: [2, 3]}
  - name: empty-stretched
    inputs: {x: {shape: [3, 1]}}
    attrs: {shape: [3, 0]}
  - name: invalid-shape
    inputs: {x: {shape: [3, 4]}}
    attrs: {shape: [3, 5]}
    raises: true
  - name: long-axis-shared
    inputs: {x: {shape: [3]}}
    attrs: {shape: [4099, 3]}
    dtypes: [float16, bfloat16]
