op: pow
doc: x1 to the power x2. Integers wrap, and have no result for a negative exponent.
reference: elementwise.pow
family: elementwise
inputs: {x1: {domain: [0, inf]}, x2: {}}
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: elementwise.pow_vjp
accuracy: elementwise
hidden: elementwise.pow_hidden
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [2, -2, -2, nan, 0], x2: [0.5, 3, 0.5, 0, -1]}
    dtypes: [float32, float64]
    outputs: {out: [1.414214, -8, nan, 1, inf]}
  - name: worked-wraps
    inputs: {x1: [2, 3], x2: [64, 64]}
    dtypes: [int64]
    outputs: {out: [0, 8733086111712066817]}
  - name: worked-root-of-minus-inf
    inputs: {x1: [-inf, 4], x2: 0.5}
    dtypes: [float32, float64]
    outputs: {out: [inf, 2]}
