op: ceil
doc: The smallest whole number that is not below x.
reference: elementwise.ceil
family: elementwise
inputs: [x]
dtypes: [integer, floating]
grad: [x]
vjp: elementwise.steps_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1.5, 0.25, 2, 2.75]}
    dtypes: [float32, float64]
    outputs: {out: [-1, 1, 2, 3]}
