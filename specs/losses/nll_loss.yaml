op: nll_loss
doc: The negative of each sample's entry for its class, on axis 1. The mean is over the counted weights.
reference: losses.nll_loss
family: layer
generate: losses.class_inputs
inputs:
  x: {shape: [rows, classes]}
  target: {shape: [rows], dtype: index, below: classes}
  weight: {shape: [classes], optional: true, domain: [0.5, 2]}
scenarios: {ignored: losses.ignored_labels}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
  ignore_index: {default: -100, values: [0]}
dtypes: [floating]
grad: [x]
vjp: losses.nll_loss_vjp
reduction_length: losses.samples
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[-1, -2], [-3, -4], [-5, -6]], target: [1, 0, -100]}
    dtypes: [float32, float64]
    outputs: {out: 2.5}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 2, 4]}, target: {shape: [2, 2, 4], integers: [0, 2]}}
