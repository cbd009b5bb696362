op: i1
doc: The modified Bessel function of the first kind, of order 1.
reference: special.i1
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.i1_vjp
hidden: 0
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [0, 1, -3]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.5651591, -3.95337]}
