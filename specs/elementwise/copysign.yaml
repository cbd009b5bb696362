op: copysign
doc: The magnitude of x1 with the sign bit of x2.
reference: elementwise.copysign
family: elementwise
inputs: [x1, x2]
dtypes: [floating]
grad: [x1, x2]
vjp: elementwise.copysign_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [3, -2, 1], x2: [-1, 5, -0.0]}
    dtypes: [float32, float64]
    outputs: {out: [-3, 2, -1]}
