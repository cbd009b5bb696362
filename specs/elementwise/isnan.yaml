op: isnan
doc: Whether each element, or either part of a complex one, is NaN.
reference: elementwise.isnan
family: elementwise
inputs: [x]
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [1, inf, -inf, nan]}
    dtypes: [float32, float64]
    outputs: {out: [false, false, false, true]}
  - name: invalid-not-a-tensor
    inputs: {x: {python: [1, 2, 3]}}
    dtypes: [float32]
    raises: true
