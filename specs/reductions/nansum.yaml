op: nansum
doc: The sum over axes, with NaN as zero.
reference: reductions.nansum
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [floating, complex, int32, int64]
grad: [x]
vjp: reductions.nansum_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, nan, 4], [nan, nan, nan]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [5, 0]}
