op: erfinv
doc: The inverse of erf.
reference: special.erfinv
family: elementwise
inputs: {x: {domain: [-1, 1]}}
dtypes: [floating]
grad: [x]
vjp: special.erfinv_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0, 0.5, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 0, 0.4769363, nan]}
