op: elu
doc: x, or alpha·(exp(x) - 1) below zero.
reference: activations.elu
family: elementwise
inputs: [x]
attrs:
  alpha: {default: 1.0, values: [0.5, 2.0]}
dtypes: [floating]
grad: [x]
vjp: activations.elu_vjp
hidden: activations.elu_hidden
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-inf, -1, 0, 100]}
    dtypes: [float32, float64]
    outputs: {out: [-1, -0.6321206, 0, 100]}
