op: cosh
doc: The hyperbolic cosine. It stays finite a little longer than exp.
reference: elementwise.cosh
family: elementwise
inputs: [x]
alternatives: {overflows_with_exp: elementwise.cosh_from_exp}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.cosh_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0, 89]}
    dtypes: [float32, float64]
    outputs: {out: [1.543081, 1, 2.244806e+38]}
