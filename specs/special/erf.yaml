op: erf
doc: The error function.
reference: special.erf
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.erf_vjp
accuracy: elementwise
hidden: 0
hidden_grad: special.erf_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 0.5, inf]}
    dtypes: [float32, float64]
    outputs: {out: [-0.8427008, 0, 0.5204999, 1]}
