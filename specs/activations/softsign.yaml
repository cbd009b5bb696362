op: softsign
doc: x / (1 + abs(x)).
reference: activations.softsign
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.softsign_vjp
hidden: 0
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-3, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [-0.75, 0, 0.5]}
