op: asinh
doc: The principal inverse hyperbolic sine.
reference: elementwise.asinh
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.asinh_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0, 1e30]}
    dtypes: [float32, float64]
    outputs: {out: [-0.8813736, 0, 69.7707]}
