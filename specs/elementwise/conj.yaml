op: conj
doc: The complex conjugate.
reference: elementwise.conj
family: elementwise
inputs: [x]
view: true
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.conj_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1+2j, -3j]}
    dtypes: [complex]
    outputs: {out: [1-2j, 3j]}
