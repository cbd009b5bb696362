op: exp
doc: The exponential.
reference: elementwise.exp
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.exp_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-inf, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [0, 1, 2.718282]}
  - name: worked-complex-inf
    inputs: {x: [-inf+1j, inf+0j]}
    dtypes: [complex]
    outputs: {out: [0j, inf+0j]}
  - name: worked-exp-overflow  # The modulus is out of range, and both parts fit.
    inputs: {x: [89+0.78125j]}
    dtypes: [complex64]
    outputs: {out: [3.187777e38+3.161439e38j]}
