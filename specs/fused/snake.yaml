op: snake
doc: x + sin²(alpha·x) / alpha, with a frequency alpha for each channel on axis 1.
reference: gates.snake
family: layer
inputs:
  x: {shape: [batch, channels, width]}
  alpha: {shape: [channels], domain: [0.25, 3]}
dims: {batch: 2, channels: 3, width: 5}
dtypes: [floating]
grad: [x, alpha]
vjp: gates.snake_vjp
reduction_length: 1
hidden: 0
hidden_grad: gates.snake_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[1], [-0.5]]], alpha: [1, 2]}
    dtypes: [float32, float64]
    outputs: {out: [[[1.708073], [-0.1459633]]]}
