op: cross
doc: The cross product of vectors of length 3.
reference: linalg.cross
family: indexing
generate: linalg.cross_inputs
inputs:
  x1: {shape: [rows, columns, 3]}
  x2: {shape: [rows, columns, 3]}
dims: {rows: 3, columns: 5}
attrs:
  axis: {default: -1, values: [-3]}
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: linalg.cross_vjp
reduction_length: 2
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [1, 2, 3], x2: [4, 5, 6]}
    dtypes: [float32, float64]
    outputs: {out: [-3, 6, -3]}
  - name: broadcast
    inputs: {x1: {shape: [4, 1, 3]}, x2: {shape: [1, 2, 3]}}
  - name: invalid-length
    inputs: {x1: {shape: [2, 4]}, x2: {shape: [2, 4]}}
    raises: true
