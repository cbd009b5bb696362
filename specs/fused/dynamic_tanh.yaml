op: dynamic_tanh
doc: weight·tanh(alpha·x) + bias, with one alpha, and a weight and a bias for each feature on the last axis.
reference: gates.dynamic_tanh
family: layer
inputs:
  x: {shape: [batch, rows, hidden]}
  alpha: {shape: [1], domain: [0.25, 1.5]}
  weight: {shape: [hidden]}
  bias: {shape: [hidden], optional: true}
dims: {batch: {usual: 2, extra: true}, rows: 6, hidden: 5}
dtypes: [floating]
grad: [x, alpha, weight, bias]
vjp: gates.dynamic_tanh_vjp
reduction_length: 1
hidden: 0
hidden_grad: gates.dynamic_tanh_hidden_grad
cases:
  - name: worked
    inputs: {x: [[2, 0]], alpha: [0.5], weight: [2, 3], bias: [0, -1]}
    dtypes: [float32, float64]
    outputs: {out: [[1.523188, -1]]}
