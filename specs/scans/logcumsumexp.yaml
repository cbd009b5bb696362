op: logcumsumexp
doc: The logarithm of the running sums of exp(x), without overflow on the way.
reference: scans.logcumsumexp
family: along_axis
inputs: [x]
attrs:
  axis: -1
dtypes: [floating]
grad: [x]
vjp: scans.logcumsumexp_vjp
hidden: 1
hidden_grad: scans.logcumsumexp_hidden_grad
cases:
  - name: worked
    inputs: {x: [-inf, 0, 0, 1000]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 0, 0.6931472, 1000]}
