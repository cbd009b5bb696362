op: min
doc: The smallest element over axes, or NaN if there is one. Tied elements share the gradient in any way.
reference: order.min
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [bool, integer, floating]
grad: [x]
vjp: order.min_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
variants: {infinite_extreme_of_nothing: order.min_or_highest}
cases:
  - name: worked
    inputs: {x: [[1, 7, 7], [4, -5, -5]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [1, -5]}
