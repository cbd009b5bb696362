op: atan2
doc: The angle of the point (x2, x1).
reference: elementwise.atan2
family: elementwise
inputs: [x1, x2]
dtypes: [floating]
grad: [x1, x2]
vjp: elementwise.atan2_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [1, -1, 0, 0.002], x2: [-1, 0, -2, 0.002]}
    dtypes: [float32, float64]
    outputs: {out: [2.356194, -1.570796, 3.141593, 0.7853982]}
