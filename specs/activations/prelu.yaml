op: prelu
doc: x, or a multiple of it below zero, with a slope for each channel on axis 1.
reference: activations.prelu
family: layer
generate: activations.prelu_inputs
inputs:
  x: {shape: [batch, channels, width]}
  weight: {shape: [channels]}
dims: {width: {optional: true}}
dtypes: [floating]
grad: [x, weight]
vjp: activations.prelu_vjp
accuracy: elementwise
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[-2, -2], [3, -4]], weight: [0.5, 0.25]}
    dtypes: [float32, float64]
    outputs: {out: [[-1, -0.5], [3, -1]]}
  - name: broadcast-one-slope
    inputs: {x: {shape: [2, 3, 4, 5]}, weight: {shape: [1]}}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 4, 5]}, weight: {shape: [3]}}
