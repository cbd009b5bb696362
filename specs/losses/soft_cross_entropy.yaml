op: soft_cross_entropy
doc: >-
  Minus the weighted sum over classes of the target's probabilities times log_softmax, with a share of each target spread
  over all classes. The mean is over rows, whatever the weights.
reference: losses.soft_cross_entropy
family: layer
inputs:
  x: {shape: [rows, classes]}
  target: {shape: [rows, classes], domain: [0, 1]}
  weight: {shape: [classes], optional: true, domain: [0.5, 2]}
dims: {rows: 6, classes: {usual: 5, min: 1}}
draw: losses.soft_labels
scenarios: {one-hot: losses.one_hot_labels}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
  label_smoothing: {default: 0.0, values: [0.25]}
dtypes: [floating]
grad: [x]
vjp: losses.soft_cross_entropy_vjp
hidden: losses.soft_cross_entropy_hidden
hidden_grad: losses.soft_cross_entropy_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2, 3]], target: [[0.5, 0, 0.5]]}
    dtypes: [float32, float64]
    outputs: {out: 1.407606}
