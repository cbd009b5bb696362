op: atanh
doc: The principal inverse hyperbolic tangent.
reference: elementwise.atanh
family: elementwise
inputs: {x: {domain: [-1, 1]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.atanh_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0.5, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, 0.5493061, nan]}
  - name: worked-complex-inf
    inputs: {x: [inf+1j]}
    dtypes: [complex]
    outputs: {out: [1.570796j]}
