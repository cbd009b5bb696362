op: unstack
doc: The slices along an axis.
reference: rearranging.unstack
family: rearrange
inputs: [x]
dims: {batch: {max: 260}, channels: {max: 260, optional: false}, rows: {optional: false}}
outputs: {out: {list: true}}
attrs:
  axis: {default: 0, values: [1]}
dtypes: [all]
grad: [x]
vjp: rearranging.unstack_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [[1, 4], [2, 5], [3, 6]]}
