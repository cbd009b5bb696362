op: celu
doc: x, or alpha·(exp(x / alpha) - 1) below zero.
reference: activations.celu
family: elementwise
inputs: [x]
attrs:
  alpha: {default: 1.0, values: [0.5, 2.0]}
dtypes: [floating]
grad: [x]
vjp: activations.celu_vjp
hidden: activations.elu_hidden
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-inf, -1, 0, 100]}
    attrs: {alpha: 2.0}
    dtypes: [float32, float64]
    outputs: {out: [-2, -0.7869387, 0, 100]}
