op: quantile
doc: The element at the share q of the sorted order, or between two. NaN if there is one.
reference: order.quantile
family: reduction
inputs: [x]
attrs:
  q: {required: true, values: [0.40625, 0.0, 1.0]}
  axis: null
  keepdims: false
  method: {default: linear, values: [lower, higher, midpoint]}
dtypes: [floating]
grad: [x]
vjp: order.quantile_vjp
reduction_length: 2
hidden: order.quantile_hidden
hidden_grad: order.quantile_hidden_grad
cases:
  - name: worked
    inputs: {x: [4, 1, 3, 2]}
    attrs: {q: 0.25}
    dtypes: [float32, float64]
    outputs: {out: 1.75}
