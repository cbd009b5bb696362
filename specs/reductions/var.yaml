op: var
doc: The sum of squared deviations from the mean, over the count less `correction`.
reference: reductions.var
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false, correction: {default: 0, values: [0, 1]}}
dtypes: [floating, complex]
grad: [x]
vjp: reductions.var_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 6]}
    dtypes: [float32, float64]
    outputs: {out: 4.666667}
  - name: worked-unbiased
    inputs: {x: [1, 2, 6]}
    attrs: {correction: 1}
    dtypes: [float32, float64]
    outputs: {out: 7}
