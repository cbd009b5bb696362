op: std
doc: The square root of var.
reference: reductions.std
family: reduction
inputs: [x]
attrs:
  axis: null
  keepdims: false
  correction: {default: 0, values: [0, 1]}
dtypes: [floating, complex]
grad: [x]
vjp: reductions.std_vjp
hidden: 0
hidden_grad: reductions.std_hidden_grad
cases:
  - name: worked
    inputs: {x: [1, 3]}
    dtypes: [float32, float64]
    outputs: {out: 1}
  - name: worked-unbiased
    inputs: {x: [1, 3]}
    attrs: {correction: 1}
    dtypes: [float32, float64]
    outputs: {out: 1.414214}
