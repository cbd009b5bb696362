op: log
doc: The natural logarithm.
reference: elementwise.log
family: elementwise
inputs: {x: {domain: [0, inf]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.log_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 1, 2, -1]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 0, 0.693147, nan]}
