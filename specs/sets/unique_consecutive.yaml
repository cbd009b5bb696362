op: unique_consecutive
doc: The first of each run of equal elements, or of equal slices along an axis.
reference: sets.unique_consecutive
family: custom
generate: sets.repeated_values
inputs:
  x: {shape: [length]}
draw: sets.few_values
outputs:
  values: {}
  inverse: {dtype: index}
  counts: {dtype: index}
attrs:
  return_inverse: false
  return_counts: false
  axis: {default: null, values: [0, -1]}
dtypes: [bool, integer, floating]
accuracy: exact
property: sets.is_unique_consecutive
cases:
  - name: worked
    inputs: {x: [3, 3, 1, 3]}
    attrs: {return_inverse: true, return_counts: true}
    dtypes: [int64, float32]
    outputs: {values: [3, 1, 3], inverse: [0, 0, 1, 2], counts: [2, 1, 1]}
  - name: zero-dim
    inputs: {x: {shape: []}}
    attrs: {return_inverse: true, return_counts: true}
  - name: rank-3
    inputs: {x: {shape: [3, 4, 5], integers: [0, 3]}}
    attrs: {return_inverse: true, return_counts: true}
  - name: rank-3-slices
    inputs: {x: {shape: [2, 9, 1], integers: [0, 1]}}
    attrs: {return_inverse: true, return_counts: true, axis: 1}
  - name: invalid-axis
    inputs: {x: {shape: [3, 4]}}
    attrs: {axis: 2}
    raises: true
