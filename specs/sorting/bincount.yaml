op: bincount
doc: How often each integer occurs, or the sum of its weights.
reference: sorting.bincount
family: custom
generate: sorting.bincount_inputs
inputs:
  x: {shape: [length], dtype: index, below: bins}
  weights: {shape: [length], optional: true}
outputs: {out: {dtype: any}}
attrs:
  minlength: {default: 0, values: [3, 12]}
dtypes: [float32, float64]
hidden: 0
cases:
  - name: worked
    inputs: {x: [2, 0, 2], weights: [0.5, 1, 2]}
    dtypes: [float32, float64]
    outputs: {out: [1, 0, 2.5]}
  - name: invalid-index-negative
    inputs: {x: [1, -1], weights: [1, 1]}
    raises: true
