op: angle
doc: The argument, from -π to π.
reference: elementwise.angle
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.angle_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1j, -1+1j]}
    dtypes: [complex]
    outputs: {out: [1.570796, 2.356194]}
