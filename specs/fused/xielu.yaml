op: xielu
doc: >-
  beta·x, plus alpha_p·x² above zero, and otherwise alpha_n·(expm1(min(x, eps)) - x). The alphas are the final factors,
  after any softplus.
reference: gates.xielu
family: elementwise
inputs: [x]
attrs:
  alpha_p: {default: 0.8, values: [0.25]}
  alpha_n: {default: 0.8, values: [1.5]}
  beta: {default: 0.5, values: [0.25]}
  eps: {default: -1e-6, values: [-0.5]}
dtypes: [floating]
grad: [x]
vjp: gates.xielu_vjp
hidden: gates.xielu_hidden
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-1, 2]}
    attrs: {alpha_p: 0.25, alpha_n: 1.0}
    dtypes: [float32, float64]
    outputs: {out: [-0.1321206, 2]}
