op: log10
doc: The logarithm to base 10.
reference: elementwise.log10
family: elementwise
inputs: {x: {domain: [0, inf]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.log10_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 1000, 2, -1]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 3, 0.30103, nan]}
