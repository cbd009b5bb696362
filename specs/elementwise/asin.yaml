op: asin
doc: The principal inverse sine.
reference: elementwise.asin
family: elementwise
inputs: {x: {domain: [-1, 1]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.asin_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0.5, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-1.570796, 0.5235988, nan]}
