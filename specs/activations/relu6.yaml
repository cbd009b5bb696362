op: relu6
doc: x brought within 0 and 6.
reference: activations.relu6
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.relu6_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 3, 7, nan]}
    dtypes: [float32, float64]
    outputs: {out: [0, 3, 6, nan]}
