op: mean
doc: The mean over axes. That of nothing is NaN.
reference: reductions.mean
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [floating, complex, int32, int64]
grad: [x]
vjp: reductions.mean_vjp
hidden: 0
hidden_grad: 0
variants: {undefined_mean_of_nothing: reductions.mean_of_something}
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 9]]}
    attrs: {axis: 0}
    dtypes: [float32, float64]
    outputs: {out: [2.5, 3.5, 6]}
  - name: of-integers
    inputs: {x: [1, 2]}
    dtypes: [int32, int64]
    outputs: {out: 1.5}
