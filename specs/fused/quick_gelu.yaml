op: quick_gelu
doc: x·sigmoid(1.702·x).
reference: gates.quick_gelu
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: gates.quick_gelu_vjp
hidden: 0
hidden_grad: gates.quick_gelu_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [-0.1542042, 0, 0.8457958]}
