op: logaddexp
doc: log(exp(x1) + exp(x2)), without overflow on the way.
reference: elementwise.logaddexp
family: elementwise
inputs: [x1, x2]
dtypes: [floating]
grad: [x1, x2]
vjp: elementwise.logaddexp_vjp
hidden_grad: elementwise.logaddexp_hidden_grad
hidden: elementwise.logaddexp_hidden
cases:
  - name: worked
    inputs: {x1: [0, 1000, inf, -inf], x2: [0, 1000, 5, -inf]}
    dtypes: [float32, float64]
    outputs: {out: [0.6931472, 1000.693, inf, -inf]}
