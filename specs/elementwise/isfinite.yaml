op: isfinite
doc: Whether each element is neither infinite nor NaN.
reference: elementwise.isfinite
family: elementwise
inputs: [x]
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [1, inf, -inf, nan]}
    dtypes: [float32, float64]
    outputs: {out: [true, false, false, false]}
  - name: invalid-not-a-tensor
    inputs: {x: {python: [1, 2, 3]}}
    dtypes: [float32]
    raises: true
