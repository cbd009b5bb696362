op: is_empty
doc: Whether the array has no elements.
reference: tensors.is_empty
family: custom
generate: tensors.any_matrix
inputs:
  x: {shape: [rows, columns]}
dims: {rows: {optional: true}}
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [1, 2]}
    dtypes: [float32, float64]
    outputs: {out: false}
  - name: worked-empty
    inputs: {x: [[], []]}
    dtypes: [float32, float64]
    outputs: {out: true}
  - name: zero-dim
    inputs: {x: {shape: []}}
