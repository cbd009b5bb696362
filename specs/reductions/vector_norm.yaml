op: vector_norm
doc: The ord-th root of the sum of the magnitudes to the power ord. 0 counts those that are not zero.
reference: reductions.vector_norm
family: reduction
inputs: [x]
attrs:
  axis: null
  keepdims: false
  ord: {default: 2, values: [1, inf, -inf, 0, 3, -1]}
dtypes: [floating, complex]
grad: [x]
vjp: reductions.vector_norm_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, -4]}
    dtypes: [float32, float64]
    outputs: {out: 5}
  - name: worked-order-1
    inputs: {x: [3, -4]}
    attrs: {ord: 1}
    dtypes: [float32, float64]
    outputs: {out: 7}
