op: repeat
doc: Each element repeated along an axis, or in the flattened array.
reference: rearranging.repeat
family: rearrange
inputs: [x]
view: false
attrs:
  repeats: {required: true, values: [2, [2, 0, 1, 3]]}
  axis: {default: null, values: [1, -1]}
dtypes: [all]
grad: [x]
vjp: rearranging.repeat_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3]}
    attrs: {repeats: [2, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [1, 1, 3]}
  - name: empty-result
    inputs: {x: {shape: [2, 3]}}
    attrs: {repeats: 0, axis: 0}
  - name: invalid-negative
    inputs: {x: {shape: [3]}}
    attrs: {repeats: -1}
    raises: true
  - name: long-axis-shared
    inputs: {x: {shape: [2, 3]}}
    attrs: {repeats: 4099, axis: 0}
    dtypes: [float16, bfloat16]
