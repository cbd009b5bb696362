op: outer
doc: The product of each element of one vector with each of another.
reference: linalg.outer
family: indexing
generate: linalg.outer_inputs
inputs:
  x1: {shape: [rows]}
  x2: {shape: [columns]}
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: linalg.outer_vjp
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [1, 2], x2: [3, 4, 5]}
    dtypes: [float32, float64]
    outputs: {out: [[3, 4, 5], [6, 8, 10]]}
