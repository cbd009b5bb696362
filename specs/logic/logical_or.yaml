op: logical_or
doc: True where it is so in either or both of x1 and x2.
reference: logic.logical_or
family: elementwise
inputs: [x1, x2]
dtypes: [bool]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [true, true, false], x2: [true, false, false]}
    dtypes: [bool]
    outputs: {out: [true, true, false]}
