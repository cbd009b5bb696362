op: reduce_as
doc: The sum of x down to the shape of target, which undoes broadcasting.
reference: reductions.reduce_as
family: custom
generate: reductions.reduce_as_inputs
inputs:
  x: {shape: [rows, columns]}
  target: {shape: [columns]}
view: true
dtypes: [all]
grad: [x]
vjp: reductions.reduce_as_vjp
reduction_length: reductions.reduce_as_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 9]], target: [[0], [0]]}
    dtypes: [float32, float64]
    outputs: {out: [[6], [18]]}
  - name: rank-leading-axis
    inputs: {x: {shape: [10, 10, 6]}, target: {shape: [10, 6]}}
  - name: rank-leading-axes
    inputs: {x: {shape: [10, 10, 6]}, target: {shape: [6]}}
  - name: rank-same-shape
    inputs: {x: {shape: [4, 5, 6]}, target: {shape: [4, 5, 6]}}
  - name: broadcast-kept-axes
    inputs: {x: {shape: [4, 10, 6, 6]}, target: {shape: [1, 10, 1, 1]}}
  - name: broadcast-added-and-stretched
    inputs: {x: {shape: [2, 3, 4, 5]}, target: {shape: [3, 1, 5]}}
  - name: zero-dim
    inputs: {x: {shape: []}, target: {shape: []}}
  - name: zero-dim-result
    inputs: {x: {shape: [3, 5]}, target: {shape: []}}
  - name: invalid-shapes
    inputs: {x: {shape: [4, 6]}, target: {shape: [5]}}
    raises: true
