op: rsqrt
doc: One over the square root.
reference: elementwise.rsqrt
family: elementwise
inputs: {x: {domain: [0, inf]}}
dtypes: [floating]
grad: [x]
vjp: elementwise.rsqrt_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [4, 2, 0, -1, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0.5, 0.7071068, inf, nan, 0]}
