op: digamma
doc: The derivative of lgamma. Its poles have no result.
reference: special.digamma
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.digamma_vjp
hidden: 1
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 5, -0.5]}
    dtypes: [float32, float64]
    outputs: {out: [-0.5772157, 1.506118, 0.03648997]}
