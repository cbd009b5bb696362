op: sliding_window_view
doc: Every step-th window along an axis, with its elements on a new last axis.
reference: rearranging.sliding_window_view
family: rearrange
inputs: [x]
attrs:
  window: {required: true, values: [3, 1]}
  step: {default: 1, values: [2]}
  axis: {default: -1, values: [1]}
dtypes: [all]
grad: [x]
vjp: rearranging.sliding_window_view_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3]}
    attrs: {window: 2}
    dtypes: [float32, float64]
    outputs: {out: [[1, 2], [2, 3]]}
  - name: invalid-window
    inputs: {x: {shape: [3]}}
    attrs: {window: 4}
    raises: true
