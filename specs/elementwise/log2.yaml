op: log2
doc: The logarithm to base 2.
reference: elementwise.log2
family: elementwise
inputs: {x: {domain: [0, inf]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.log2_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 8, 3, -1]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 3, 1.584963, nan]}
