op: argsort
doc: The indices that sort along an axis. A stable sort keeps equal elements in their order.
reference: sorting.argsort
family: along_axis
inputs: [x]
outputs: {out: {dtype: index}}
attrs:
  axis: -1
  descending: false
  stable: true
dtypes: [integer, floating]
accuracy: exact
property: sorting.is_argsort
cases:
  - name: worked
    inputs: {x: [2, 1, 2, 1]}
    dtypes: [float32, float64]
    outputs: {out: [1, 3, 0, 2]}
  - name: worked-descending
    inputs: {x: [2, 1, 2, 1]}
    attrs: {descending: true}
    dtypes: [float32, float64]
    outputs: {out: [0, 2, 1, 3]}
