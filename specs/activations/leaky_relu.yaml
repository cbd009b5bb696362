op: leaky_relu
doc: x, or a multiple of it below zero.
reference: activations.leaky_relu
family: elementwise
inputs: [x]
attrs:
  negative_slope: {default: 0.01, usual: 0.125, values: [1.5, -0.5]}
dtypes: [floating]
grad: [x]
vjp: activations.leaky_relu_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 0, 3]}
    dtypes: [float32]
    outputs: {out: [-0.02, 0, 3]}
