op: exp2
doc: 2 to the power x.
reference: elementwise.exp2
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: elementwise.exp2_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0.5, 10]}
    dtypes: [float32, float64]
    outputs: {out: [0.5, 1.414214, 1024]}
  - name: worked-large
    inputs: {x: [100]}
    dtypes: [bfloat16, float32]
    outputs: {out: [1.267651e30]}
