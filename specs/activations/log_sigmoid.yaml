op: log_sigmoid
doc: log(sigmoid(x)), without overflow on the way.
reference: activations.log_sigmoid
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.log_sigmoid_vjp
hidden: 1
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-inf, -200, 0, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, -200, -0.693147, -0.126928]}
