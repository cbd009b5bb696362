op: flip
doc: The elements in reverse order along axes.
reference: rearranging.flip
family: rearrange
inputs: [x]
attrs:
  axis: {default: null, values: [0, -1, [0, 2]]}
dtypes: [all]
grad: [x]
vjp: rearranging.flip_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [[3, 2, 1], [6, 5, 4]]}
