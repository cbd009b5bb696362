op: less_equal
doc: Whether x1 is at most x2. NaN is unordered, and equals nothing.
reference: logic.less_equal
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [1, 2, 3, nan], x2: [2, 2, 2, nan]}
    dtypes: [float32, float64]
    outputs: {out: [true, true, false, false]}
