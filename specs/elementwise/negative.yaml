op: negative
doc: Each element with its sign turned. Integers wrap.
reference: elementwise.negative
family: elementwise
inputs: [x]
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.negative_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1.5, -2, inf]}
    dtypes: [float32, float64]
    outputs: {out: [-1.5, 2, -inf]}
