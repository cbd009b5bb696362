op: add
doc: x1 + alpha·x2. Integers wrap, and bools combine by or.
reference: elementwise.add
family: elementwise
inputs: [x1, x2]
attrs:
  alpha: {default: 1, values: [2, -4]}  # With a power of two, the sum is still rounded once.
opt_in: [alpha]
dtypes: [all]
grad: [x1, x2]
vjp: elementwise.add_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [[1.5], [-2]], x2: [0.25, 4]}
    dtypes: [float32, float64]
    outputs: {out: [[1.75, 5.5], [-1.75, 2]]}
  - name: worked-alpha
    inputs: {x1: [1, -2], x2: [3, 4]}
    attrs: {alpha: 2}
    dtypes: [float32, int32]
    outputs: {out: [7, 6]}
  - name: wraps
    inputs: {x1: [127, -128], x2: [1, -1]}
    dtypes: [int8]
    outputs: {out: [-128, 127]}
