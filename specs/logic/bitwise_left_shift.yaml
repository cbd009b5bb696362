op: bitwise_left_shift
doc: x1 times 2 to the power x2, wrapped. A negative count has no result.
reference: logic.bitwise_left_shift
family: elementwise
inputs: {x1: {}, x2: {domain: [0, 7]}}
dtypes: [integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [3, -1, 1], x2: [2, 7, 8]}
    dtypes: [int8]
    outputs: {out: [12, -128, 0]}
