op: subtract
doc: The difference of each pair of elements. Integers wrap.
reference: elementwise.subtract
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: elementwise.subtract_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [[1.5], [-2]], x2: [0.25, 4]}
    dtypes: [float32, float64]
    outputs: {out: [[1.25, -2.5], [-2.25, -6]]}
  - name: wraps
    inputs: {x1: [0, 255], x2: [1, 255]}
    dtypes: [uint8]
    outputs: {out: [255, 0]}
