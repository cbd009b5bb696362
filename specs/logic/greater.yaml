op: greater
doc: Whether x1 is above x2. NaN is unordered, and equals nothing.
reference: logic.greater
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [1, 2, 3, nan], x2: [2, 2, 2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [false, false, true, false]}
