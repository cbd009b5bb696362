op: equal
doc: Whether x1 equals x2. NaN is unordered, and equals nothing.
reference: logic.equal
family: elementwise
inputs: [x1, x2]
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [1, 2, 3, nan], x2: [2, 2, 2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [false, true, false, false]}
