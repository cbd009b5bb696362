op: bitwise_xor
doc: The bits that are set in exactly one of x1 and x2.
reference: logic.bitwise_xor
family: elementwise
inputs: [x1, x2]
dtypes: [bool, integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [12, 12], x2: [10, -1]}
    dtypes: [int32, int64]
    outputs: {out: [6, -13]}
