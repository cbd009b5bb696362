op: sort
doc: The elements in order along an axis. NaN counts as the largest.
reference: sorting.sort
family: along_axis
inputs: [x]
attrs:
  axis: -1
  descending: false
  stable: true
dtypes: [integer, floating]
grad: [x]
vjp: sorting.sort_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, nan, -1, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-1, 2, 3, nan]}
