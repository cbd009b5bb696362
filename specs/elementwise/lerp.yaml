op: lerp
doc: start + weight·(end - start).
reference: elementwise.lerp
family: elementwise
inputs: [start, end, weight]
dtypes: [floating]
grad: [start, end, weight]
vjp: elementwise.lerp_vjp
hidden: elementwise.lerp_hidden
hidden_grad: 1
cases:
  - name: worked
    inputs: {start: [1, 2], end: [5, -2], weight: [0.25, 1.5]}
    dtypes: [float32, float64]
    outputs: {out: [2, -4]}
