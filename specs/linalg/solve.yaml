op: solve
doc: The solution of x1 @ out = x2. x2 is a vector only if it has one axis.
reference: matrices.solve
family: matrix
generate: matrices.solve_inputs
inputs: [x1, x2]
dtypes: [float32, float64, complex]
grad: [x1, x2]
vjp: matrices.solve_vjp
reduction_length: matrices.order
hidden: matrices.solve_hidden
cases:
  - name: worked
    inputs: {x1: [[2, 1], [1, 3]], x2: [3, -1]}
    dtypes: [float32, float64]
    outputs: {out: [2, -1]}
  - name: broadcast
    inputs: {x1: [[2, 1], [1, 3]], x2: {shape: [3, 2, 4]}}
    dtypes: [floating, complex]
