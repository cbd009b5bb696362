op: acos
doc: The principal inverse cosine.
reference: elementwise.acos
family: elementwise
inputs: {x: {domain: [-1, 1]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.acos_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0.5, 1, 2]}
    dtypes: [float32, float64]
    outputs: {out: [3.141593, 1.047198, 0, nan]}
