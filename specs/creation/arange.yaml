op: arange
doc: start + i·step for each i below ceil((stop - start) / step), which is none if stop lies behind start.
reference: creation.arange
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  start: {default: 0, usual: 2, values: [0, 100, -7, -0.3]}
  stop: {required: true, values: [7]}
  step: {default: 1, values: [1, 3, -1, -2, 0.25, 0.1, -0.7]}
  dtype: {swept: true}
dims: {length: 17}
draw: creation.stop_after_length
dtypes: [floating, integer]
reduction_length: 1
hidden: creation.arange_terms
cases:
  - name: worked
    attrs: {start: 2, stop: 12, step: 3}
    outputs: {out: [2, 5, 8, 11]}
  - name: worked-falling
    attrs: {start: 1, stop: -0.5, step: -0.5}
    dtypes: [floating]
    outputs: {out: [1, 0.5, 0]}
  - name: empty-stop-behind-start
    attrs: {start: 5, stop: 2}
  - name: integer-edge-past-float32
    attrs: {start: 16777217, stop: 16777224, step: 2}
    dtypes: [int32, int64, float64]
    outputs: {out: [16777217, 16777219, 16777221, 16777223]}
  - name: integer-edge-past-float64
    attrs: {start: 9007199254740993, stop: 9007199254740996}
    dtypes: [int64]
    outputs: {out: [9007199254740993, 9007199254740994, 9007199254740995]}
  - name: integer-edge-span-overflows
    attrs: {start: -2000000000, stop: 2000000000, step: 1500000000}
    dtypes: [int32]
    outputs: {out: [-2000000000, -500000000, 1000000000]}
  - name: invalid-step
    attrs: {stop: 3, step: 0}
    raises: true
