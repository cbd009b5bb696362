op: reglu
doc: relu(x)·y.
reference: gates.reglu
family: elementwise
inputs: [x, y]
dtypes: [floating]
grad: [x, y]
vjp: gates.reglu_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0, 2], y: [2, 5, -3]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0, -6]}
