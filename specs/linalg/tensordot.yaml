op: tensordot
doc: The sum of products over the last axes of x1 and the first of x2, or over the two lists of axes.
reference: linalg.tensordot
family: layer
generate: linalg.tensordot_inputs
inputs: [x1, x2]
dims: {batch: 2, M: 3, K: 4, N: 5}
draw: linalg.tensordot_operands
attrs:
  axes: {default: 2, values: [1, 0, [[2, 0], [1, 2]]]}
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: linalg.tensordot_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [[1, 2], [3, 4]], x2: [[5, 6], [7, 8]]}
    dtypes: [float32, float64]
    outputs: {out: 70}
