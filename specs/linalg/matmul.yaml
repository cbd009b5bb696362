op: matmul
doc: The matrix product, broadcast over leading axes. A vector is a row on the left and a column on the right.
reference: linalg.matmul
family: matmul
inputs: [x1, x2]
outputs: {out: {dtype_attr: dtype}}
attrs: {dtype: {default: null, values: [float32, bfloat16]}}  # Of the result, for narrower floating operands.
opt_in: [dtype]
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: linalg.matmul_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [[1, 2], [3, 4]], x2: [[5], [-6]]}
    dtypes: [float32, float64]
    outputs: {out: [[-7], [-9]]}
