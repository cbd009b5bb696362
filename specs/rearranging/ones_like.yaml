op: ones_like
doc: Ones at the shape and dtype of x.
reference: rearranging.ones_like
family: rearrange
inputs: [x]
view: false
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [1, 1]}
