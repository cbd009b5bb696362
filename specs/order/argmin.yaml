op: argmin
doc: The index of the first smallest element along an axis, or in the flattened array.
reference: order.argmin
family: reduction
inputs: [x]
outputs: {out: {dtype: index}}
attrs: {axis: null, keepdims: false}
dtypes: [integer, floating]
accuracy: exact
property: order.is_argmin
cases:
  - name: worked
    inputs: {x: [[1, 7, 7], [4, -5, -5]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [0, 1]}
