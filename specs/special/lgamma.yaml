op: lgamma
doc: The logarithm of the magnitude of the gamma function.
reference: special.lgamma
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
hidden: 1
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [1, 5, -0.5, 0]}
    dtypes: [float32, float64]
    outputs: {out: [0, 3.178054, 1.265512, inf]}
