op: remainder
doc: What floor_divide leaves, with the sign of the divisor.
reference: division.remainder
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating]
grad: [x1, x2]
vjp: division.remainder_vjp
accuracy: rounded
hidden: 0
hidden_grad: division.remainder_hidden_grad
cases:
  - name: worked
    inputs: {x1: [7, -7, 7], x2: [3, 3, -3]}
    dtypes: [int32, float32]
    outputs: {out: [1, 2, -2]}
  - name: worked-infinite
    inputs: {x1: [5, -5], x2: [inf, inf]}
    dtypes: [float32, float64]
    outputs: {out: [5, inf]}
