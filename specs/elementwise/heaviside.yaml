op: heaviside
doc: 0 below zero, 1 above it, and x2 at zero.
reference: elementwise.heaviside
family: elementwise
inputs: [x1, x2]
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [-2, 0, 3], x2: [7, 0.5, 7]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.5, 1]}
