op: tanh
doc: The hyperbolic tangent.
reference: elementwise.tanh
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.tanh_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 1  # the usual 1 - y² cancels against 1
cases:
  - name: worked
    inputs: {x: [-inf, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [-1, 0, 0.761594]}
  - name: worked-complex-inf
    inputs: {x: [inf+1j, -inf+1j]}
    dtypes: [complex]
    outputs: {out: [1, -1]}
