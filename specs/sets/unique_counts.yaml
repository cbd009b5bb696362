op: unique_counts
doc: The distinct elements in any order, with how often each occurs. Each NaN is distinct.
reference: sets.unique_counts
family: custom
generate: sets.repeated_values
inputs:
  x: {shape: [length]}
draw: sets.few_values
outputs: {values: {}, counts: {dtype: index}}
dtypes: [bool, integer, floating]
accuracy: exact
property: sets.is_unique_counts
cases:
  - name: worked
    inputs: {x: [3, 1, 3, 2]}
    dtypes: [int64, float32]
    outputs: {values: [1, 2, 3], counts: [1, 1, 2]}
  - name: zero-dim
    inputs: {x: {shape: []}}
  - name: rank-3
    inputs: {x: {shape: [3, 4, 5], integers: [0, 3]}}
