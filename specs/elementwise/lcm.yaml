op: lcm
doc: The least common multiple, which is never negative. One that does not fit has no result.
reference: division.lcm
family: elementwise
inputs: [x1, x2]
dtypes: [integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [4, -4, 0], x2: [6, 6, 3]}
    dtypes: [int32, int64]
    outputs: {out: [12, 12, 0]}
