op: real
doc: The real part.
reference: elementwise.real
family: elementwise
inputs: [x]
view: true
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.real_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1+2j, -3j]}
    dtypes: [complex]
    outputs: {out: [1, 0]}
