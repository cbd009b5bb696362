op: zeros_like
doc: Zeros at the shape and dtype of x.
reference: rearranging.zeros_like
family: rearrange
inputs: [x]
view: false
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0]}
