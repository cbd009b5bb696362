op: imag
doc: The imaginary part.
reference: elementwise.imag
family: elementwise
inputs: [x]
view: true
dtypes: [complex]
grad: [x]
vjp: elementwise.imag_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1+2j, -3j]}
    dtypes: [complex]
    outputs: {out: [2, -3]}
