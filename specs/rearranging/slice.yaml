op: slice
doc: Part of an axis, by Python's rules for a slice.
reference: rearranging.take_slice
family: rearrange
inputs: [x]
attrs:
  start: {default: null, usual: 1, values: [-2, null]}
  stop: {default: null, values: [-1, 9]}
  step: {default: 1, values: [2, -1]}
  axis: {default: 0, values: [-1]}
dtypes: [all]
grad: [x]
vjp: rearranging.take_slice_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3, 4, 5]}
    attrs: {start: -2, step: -2}
    dtypes: [float32, float64]
    outputs: {out: [4, 2]}
