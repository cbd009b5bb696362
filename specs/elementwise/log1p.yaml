op: log1p
doc: The logarithm of 1 + x, accurate for small x.
reference: elementwise.log1p
family: elementwise
inputs: {x: {domain: [-1, inf]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.log1p_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 1e-10, 1, -2]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 1e-10, 0.693147, nan]}
