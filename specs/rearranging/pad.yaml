op: pad
doc: The last axes made longer at both ends.
reference: rearranging.pad
family: rearrange
inputs: [x]
view: false
attrs:
  widths: {required: true, values: [[[2, 1]], [[1, 0], [3, 2]]]}
  mode: {default: constant, values: [reflect, edge, wrap]}
  value: {default: 0, values: [1]}
dtypes: [all]
grad: [x]
vjp: rearranging.pad_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3]]}
    attrs: {widths: [[2, 1]], mode: reflect}
    dtypes: [float32, float64]
    outputs: {out: [[3, 2, 1, 2, 3, 2]]}
  - name: ordinary-precise-value
    inputs: {x: {shape: [3, 4]}}
    attrs: {widths: [[2, 1]], value: 0.1}
    dtypes: [float64]
  - name: integer-edge-value
    inputs: {x: {shape: [3, 4]}}
    attrs: {widths: [[2, 1]], value: 9007199254740993}
    dtypes: [int64]
