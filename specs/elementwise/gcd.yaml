op: gcd
doc: The greatest common divisor, which is never negative.
reference: division.gcd
family: elementwise
inputs: [x1, x2]
dtypes: [integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [12, -4, 0], x2: [18, 6, 0]}
    dtypes: [int32, int64]
    outputs: {out: [6, 2, 0]}
  - name: worked-lowest
    inputs: {x1: [-2147483648], x2: [6]}
    dtypes: [int32]
    outputs: {out: [2]}
