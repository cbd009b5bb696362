op: squeeze
doc: The array without these axes of length 1.
reference: rearranging.squeeze
family: rearrange
inputs: [x]
draw: rearranging.with_unit_axis
attrs:
  axis: {required: true, values: [1, -2]}
dtypes: [all]
grad: [x]
vjp: rearranging.reshape_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1], [2]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [1, 2]}
  - name: rank-6-several
    inputs: {x: {shape: [2, 1, 3, 1, 2, 1]}}
    attrs: {axis: [1, -1]}
  - name: zero-dim-result
    inputs: {x: {shape: [1]}}
    attrs: {axis: 0}
  - name: empty
    inputs: {x: {shape: [0, 1, 3]}}
    attrs: {axis: 1}
