op: expm1
doc: exp(x) - 1, accurate near zero.
reference: elementwise.expm1
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.exp_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [1e-10, 1, -inf]}
    dtypes: [float32, float64]
    outputs: {out: [1e-10, 1.718282, -1]}
  - name: worked-complex-inf
    inputs: {x: [-inf+1j]}
    dtypes: [complex]
    outputs: {out: [-1]}
  - name: worked-exp-overflow  # The modulus is out of range, and both parts fit.
    inputs: {x: [89+0.78125j]}
    dtypes: [complex64]
    outputs: {out: [3.187777e38+3.161439e38j]}
