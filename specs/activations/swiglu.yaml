op: swiglu
doc: silu(x)·y.
reference: activations.swiglu
family: elementwise
inputs: [x, y]
dtypes: [floating]
grad: [x, y]
vjp: activations.swiglu_vjp
hidden: 0
cases:
  - name: worked
    inputs: {x: [0, 2], y: [5, -1]}
    dtypes: [float32, float64]
    outputs: {out: [0, -1.761594]}
