op: nanmedian
doc: The median over axes of the elements that are not NaN.
reference: order.nanmedian
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [floating, int32, int64]
grad: [x]
vjp: order.median_vjp
reduction_length: 2
hidden: 0
hidden_grad: 0
variants: {lower_median: order.lower_nanmedian}
cases:
  - name: worked
    inputs: {x: [[4, nan, 1, 2, 3], [nan, nan, nan, nan, nan]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [2.5, nan]}
