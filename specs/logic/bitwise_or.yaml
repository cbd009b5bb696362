op: bitwise_or
doc: The bits that are set in either or both of x1 and x2.
reference: logic.bitwise_or
family: elementwise
inputs: [x1, x2]
dtypes: [bool, integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [12, 12], x2: [10, -1]}
    dtypes: [int32, int64]
    outputs: {out: [14, -1]}
