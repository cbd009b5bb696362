op: bitwise_invert
doc: Every bit turned over.
reference: logic.bitwise_invert
family: elementwise
inputs: [x]
dtypes: [bool, integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [0, 5, -1]}
    dtypes: [int32, int64]
    outputs: {out: [-1, -6, 0]}
