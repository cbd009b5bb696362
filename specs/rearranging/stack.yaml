op: stack
doc: The arrays joined along a new axis.
reference: rearranging.stack
family: rearrange
inputs: {arrays: {list: true}}
view: false
attrs:
  axis: {default: 0, values: [2, -1]}
dtypes: [all]
grad: [arrays]
vjp: rearranging.stack_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {arrays: [[1, 2], [3, 4]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [[1, 3], [2, 4]]}
  - name: invalid-shapes
    inputs: {arrays: [{shape: [3, 4]}, {shape: [3, 5]}]}
    raises: true
