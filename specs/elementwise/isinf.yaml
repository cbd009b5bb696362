op: isinf
doc: Whether each element, or either part of a complex one, is infinite.
reference: elementwise.isinf
family: elementwise
inputs: [x]
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [1, inf, -inf, nan]}
    dtypes: [float32, float64]
    outputs: {out: [false, true, true, false]}
  - name: invalid-not-a-tensor
    inputs: {x: {python: [1, 2, 3]}}
    dtypes: [float32]
    raises: true
