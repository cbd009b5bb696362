op: searchsorted
doc: Where each of x2 belongs in the sorted x1, before or after its equals.
reference: sorting.searchsorted
family: indexing
generate: sorting.searchsorted_inputs
inputs:
  x1: {shape: [length]}
  x2: {shape: [rows, columns]}
draw: sorting.sorted_and_sought
outputs: {out: {dtype: index}}
attrs:
  side: {default: left, values: [right]}
dtypes: [integer, floating]
accuracy: exact
variants: {infinities_belong_last: sorting.searchsorted_finite}
cases:
  - name: worked
    inputs: {x1: [1, 3, 3, 5], x2: [0, 3, 9]}
    dtypes: [float32, float64]
    outputs: {out: [0, 1, 4]}
  - name: worked-right
    inputs: {x1: [1, 3, 3, 5], x2: [0, 3, 9]}
    attrs: {side: right}
    dtypes: [float32, float64]
    outputs: {out: [0, 3, 4]}
  - name: special-values-infinite-ends
    inputs: {x1: [-inf, 0, inf, inf], x2: [inf, -inf, -0.0]}
    dtypes: [floating]
  - name: zero-dim
    inputs: {x1: [1, 3], x2: 2}
  - name: integer-edge-past-int8
    inputs: {x1: [1, 127, 128, 200, 255], x2: [0, 127, 129, 200, 254, 255]}
    sweep: {side: [left, right]}
  - name: integer-edge-past-float64
    inputs: {x1: [0, 9007199254740992, 9007199254740993], x2: [9007199254740992, 9007199254740993]}
    sweep: {side: [left, right]}
    dtypes: [int64, uint64]
