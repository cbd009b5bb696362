op: logical_xor
doc: True where it is so in exactly one of x1 and x2.
reference: logic.logical_xor
family: elementwise
inputs: [x1, x2]
dtypes: [bool]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [true, true, false], x2: [true, false, false]}
    dtypes: [bool]
    outputs: {out: [false, true, false]}
