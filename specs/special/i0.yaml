op: i0
doc: The modified Bessel function of the first kind, of order 0.
reference: special.i0
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.i0_vjp
hidden_grad: 1  # differentiating exp(abs(x))·i0e(x) gives two terms near 1 that cancel
hidden: special.i0_hidden
cases:
  - name: worked
    inputs: {x: [0, 1, -3]}
    dtypes: [float32, float64]
    outputs: {out: [1, 1.266066, 4.880793]}
