op: full_like
doc: One value at the shape and dtype of x.
reference: rearranging.full_like
family: rearrange
inputs: [x]
view: false
attrs:
  fill_value: {required: true, values: [1, 0]}
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [1, nan]}
    attrs: {fill_value: 3}
    dtypes: [float32, float64]
    outputs: {out: [3, 3]}
  - name: integer-edge-fill
    inputs: {x: [0]}
    attrs: {fill_value: 9007199254740993}
    dtypes: [int64]
    outputs: {out: [9007199254740993]}
