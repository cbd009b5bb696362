op: softplus
doc: log(1 + exp(beta·x)) / beta, or x where beta·x is above the threshold.
reference: activations.softplus
family: elementwise
inputs: [x]
attrs:
  beta: {default: 1.0, values: [2.0, 0.5]}
  threshold: {default: 20.0, values: [2.25]}
dtypes: [floating]
grad: [x]
vjp: activations.softplus_vjp
hidden: 1
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-inf, 0, 2, 200]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.6931472, 2.126928, 200]}
