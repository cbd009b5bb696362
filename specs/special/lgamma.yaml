op: lgamma
doc: The logarithm of the magnitude of the gamma function.
reference: special.lgamma
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.lgamma_vjp
hidden_grad: 1
hidden: 4  # Lanczos's terms are of this size and more, and cancel near the zeros at 1 and 2
cases:
  - name: worked
    inputs: {x: [1, 5, -0.5, 0]}
    dtypes: [float32, float64]
    outputs: {out: [0, 3.178054, 1.265512, inf]}
