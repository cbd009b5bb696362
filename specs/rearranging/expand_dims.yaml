op: expand_dims
doc: A new axis of length 1 at each position.
reference: rearranging.expand_dims
family: rearrange
inputs: [x]
attrs:
  axis: {default: 0, values: [2, -1, [0, -1]]}
dtypes: [all]
grad: [x]
vjp: rearranging.reshape_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2]}
    attrs: {axis: -1}
    dtypes: [float32, float64]
    outputs: {out: [[1], [2]]}
