op: unique_all
doc: The distinct elements in any order, with the first index of each, the inverse and the counts. Each NaN is distinct.
reference: sets.unique_all
family: custom
generate: sets.repeated_values
inputs:
  x: {shape: [length]}
draw: sets.few_values
outputs: {values: {}, indices: {dtype: index}, inverse_indices: {dtype: index}, counts: {dtype: index}}
dtypes: [bool, integer, floating]
accuracy: exact
property: sets.is_unique_all
cases:
  - name: worked
    inputs: {x: [3, 1, 3, 2]}
    dtypes: [int64, float32]
    outputs: {values: [1, 2, 3], indices: [1, 3, 0], inverse_indices: [2, 0, 2, 1], counts: [1, 1, 2]}
  - name: zero-dim
    inputs: {x: {shape: []}}
  - name: rank-3
    inputs: {x: {shape: [3, 4, 5], integers: [0, 3]}}
