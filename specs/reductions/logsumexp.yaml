op: logsumexp
doc: The logarithm of the sum of exponentials over axes. That of nothing is -inf.
reference: reductions.logsumexp
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [floating]
grad: [x]
vjp: reductions.logsumexp_vjp
hidden: 1  # the logarithm of a sum that is near 1
hidden_grad: reductions.logsumexp_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [1000, 1000, -inf]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [3.407606, 1000.693147]}
