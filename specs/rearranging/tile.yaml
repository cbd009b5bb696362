op: tile
doc: The whole array repeated along each of the last axes.
reference: rearranging.tile
family: rearrange
inputs: [x]
view: false
attrs:
  repetitions: {required: true, values: [[2, 1], [3], [2, 1, 1, 2]]}
dtypes: [all]
grad: [x]
vjp: rearranging.tile_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2]}
    attrs: {repetitions: [2, 2]}
    dtypes: [float32, float64]
    outputs: {out: [[1, 2, 1, 2], [1, 2, 1, 2]]}
  - name: long-axis-shared
    inputs: {x: {shape: [1, 3]}}
    attrs: {repetitions: [4099, 1]}
    dtypes: [float16, bfloat16]
