op: acosh
doc: The principal inverse hyperbolic cosine.
reference: elementwise.acosh
family: elementwise
inputs: {x: {domain: [1, inf]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.acosh_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 0, 1e30]}
    dtypes: [float32, float64]
    outputs: {out: [0, 1.316958, nan, 69.7707]}
