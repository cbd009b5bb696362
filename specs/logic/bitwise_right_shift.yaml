op: bitwise_right_shift
doc: x1 over 2 to the power x2, rounded down. A negative count has no result.
reference: logic.bitwise_right_shift
family: elementwise
inputs: {x1: {}, x2: {domain: [0, 7]}}
dtypes: [integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [12, -7, -1, 5], x2: [2, 1, 8, 8]}
    dtypes: [int8]
    outputs: {out: [3, -4, -1, 0]}
