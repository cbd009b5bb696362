op: isin
doc: Whether each of x1 equals any of x2.
reference: sorting.isin
family: indexing
generate: sorting.isin_inputs
inputs:
  x1: {shape: [rows, columns]}
  x2: {shape: [tests]}
draw: sorting.members
attrs:
  invert: false
dtypes: [integer, floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [1, 2, nan], x2: [2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [false, true, false]}
  - name: zero-dim
    inputs: {x1: 2, x2: [2, 3]}
  - name: special-values-nan-in-both
    inputs: {x1: [nan, 1, nan, 1], x2: {shape: [67], fill: nan}}
    dtypes: [floating]
  - name: long-axis-repeats
    inputs: {x1: {shape: [40], integers: [0, 90]}, x2: {shape: [67], integers: [0, 90]}}
  - name: worked-signs
    inputs: {x1: [-3, 3, -128, 127, -1], x2: [-3, 1, -128]}
    dtypes: [signed, floating]
    outputs: {out: [true, false, true, false, false]}
  - name: special-values-inf-and-zero
    inputs: {x1: [inf, -inf, 0, -0.0, 1], x2: [inf, -0.0]}
    dtypes: [floating]
  - name: integer-edge-past-int8
    inputs: {x1: [200, 56, 255, 0], x2: [200, 255]}
  - name: integer-edge-past-float64
    inputs: {x1: [9007199254740993, 9007199254740992, 1], x2: [9007199254740993]}
    dtypes: [int64, uint64]
