op: relu_squared
doc: The square of relu(x).
reference: gates.relu_squared
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: gates.relu_squared_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 0, 1.5]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0, 2.25]}
