op: unique
doc: The sorted distinct elements, or slices along an axis, with where each came from and how often.
reference: sets.unique
family: custom
generate: sets.repeated_values
inputs:
  x: {shape: [length]}
draw: sets.few_values
outputs:
  values: {}
  index: {dtype: index}
  inverse: {dtype: index}
  counts: {dtype: index}
attrs:
  return_index: false
  return_inverse: false
  return_counts: false
  axis: {default: null, values: [0, -1]}
dtypes: [bool, integer, floating]
accuracy: exact
property: sets.is_unique
cases:
  - name: worked
    inputs: {x: [3, 1, 3, 2]}
    attrs: {return_inverse: true, return_counts: true}
    dtypes: [int64, float32]
    outputs: {values: [1, 2, 3], inverse: [2, 0, 2, 1], counts: [1, 1, 2]}
  - name: worked-index
    inputs: {x: [3, 1, 3, 2]}
    attrs: {return_index: true}
    dtypes: [int64, float32]
    outputs: {values: [1, 2, 3], index: [1, 3, 0]}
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
  - name: zero-dim-index
    inputs: {x: {shape: []}}
    attrs: {return_index: true, return_inverse: true, return_counts: true}
  - name: worked-nan
    inputs: {x: [nan, 1, 2]}
    dtypes: [float32]
    outputs: {values: [1, 2, nan]}
