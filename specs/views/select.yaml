op: select
doc: The slice at one index of an axis, without that axis. A negative index counts from the end.
reference: views.select
family: rearrange
inputs: [x]
attrs:
  index: {required: true, values: [1, 0, -1]}
  axis: {default: 0, values: [-1, 1]}
dtypes: [all]
grad: [x]
vjp: views.select_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {index: -2, axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [2, 5]}
  - name: invalid-position
    inputs: {x: {shape: [3, 4]}}
    attrs: {index: 3}
    raises: true
