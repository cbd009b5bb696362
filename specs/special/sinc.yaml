op: sinc
doc: sin(πx) / πx, and 1 at zero.
reference: special.sinc
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.sinc_vjp
hidden: 0
hidden_grad: special.sinc_hidden_grad
cases:
  - name: worked
    inputs: {x: [0, 0.5, -1.5]}
    dtypes: [float32, float64]
    outputs: {out: [1, 0.6366198, -0.2122066]}
