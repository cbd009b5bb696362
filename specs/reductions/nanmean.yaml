op: nanmean
doc: The mean over axes of the elements that are not NaN.
reference: reductions.nanmean
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [floating, complex]
grad: [x]
vjp: reductions.nanmean_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, nan, 4], [nan, nan, nan]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [2.5, nan]}
