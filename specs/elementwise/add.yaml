op: add
doc: The sum of each pair of elements. Integers wrap, and bools combine by or.
reference: elementwise.add
family: elementwise
inputs: [x1, x2]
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
  - name: wraps
    inputs: {x1: [127, -128], x2: [1, -1]}
    dtypes: [int8]
    outputs: {out: [-128, 127]}
