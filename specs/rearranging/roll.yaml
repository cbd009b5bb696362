op: roll
doc: The elements shifted around each axis, or around the flattened array.
reference: rearranging.roll
family: rearrange
inputs: [x]
view: false
attrs:
  shift: {required: true, values: [2, -7]}
  axis: {default: null, values: [1, -1]}
dtypes: [all]
grad: [x]
vjp: rearranging.roll_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {shift: 1}
    dtypes: [float32, float64]
    outputs: {out: [[6, 1, 2], [3, 4, 5]]}
  - name: rank-3-several
    inputs: {x: {shape: [3, 4, 5]}}
    attrs: {shift: [1, -7], axis: [0, -1]}
