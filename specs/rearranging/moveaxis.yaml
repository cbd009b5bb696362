op: moveaxis
doc: Some axes at new positions, and the others in their order.
reference: rearranging.moveaxis
family: rearrange
inputs: [x]
attrs:
  source: {required: true, values: [0, -1]}
  destination: {required: true, values: [-1, 1]}
dtypes: [all]
grad: [x]
vjp: rearranging.moveaxis_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 6]]}
    attrs: {source: 0, destination: -1}
    dtypes: [float32, float64]
    outputs: {out: [[1, 4], [2, 5], [3, 6]]}
  - name: rank-4-several
    inputs: {x: {shape: [2, 3, 4, 5]}}
    attrs: {source: [0, -1], destination: [2, 0]}
