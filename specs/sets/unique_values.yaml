op: unique_values
doc: The distinct elements in any order. Each NaN is distinct.
reference: sets.unique_values
family: custom
generate: sets.repeated_values
inputs:
  x: {shape: [length]}
draw: sets.few_values
outputs: {values: {}}
dtypes: [bool, integer, floating]
accuracy: exact
property: sets.is_unique_values
cases:
  - name: worked
    inputs: {x: [3, 1, 3, 2]}
    dtypes: [int64, float32]
    outputs: {values: [1, 2, 3]}
  - name: zero-dim
    inputs: {x: {shape: []}}
  - name: rank-3
    inputs: {x: {shape: [3, 4, 5], integers: [0, 3]}}
