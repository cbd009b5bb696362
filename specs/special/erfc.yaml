op: erfc
doc: 1 - erf(x), accurate in the tail.
reference: special.erfc
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.erfc_vjp
hidden: 0
hidden_grad: special.erf_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 2, inf]}
    dtypes: [float32, float64]
    outputs: {out: [1.842701, 1, 0.004677735, 0]}
