op: amax
doc: The largest element over axes, or NaN if there is one. Tied elements share the gradient evenly.
reference: order.max
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [bool, integer, floating]
grad: [x]
vjp: order.max_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
ties: even
variants: {infinite_extreme_of_nothing: order.max_or_lowest}
cases:
  - name: worked
    inputs: {x: [[1, 7, 7], [4, -5, -5]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [7, 4]}
