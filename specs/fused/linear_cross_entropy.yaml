op: linear_cross_entropy
doc: The cross_entropy of the logits x @ weight.T + bias.
reference: fused_products.linear_cross_entropy
family: layer
inputs:
  x: {shape: [rows, hidden]}
  weight: {shape: [classes, hidden]}
  target: {shape: [rows], dtype: index, below: classes}
  bias: {shape: [classes], optional: true}
dims: {rows: 6, hidden: 4, classes: {usual: 5, min: 1}}
draw: fused_products.classifier
scenarios:
  ignored: losses.ignored_labels
  rising: fused_products.rising_classes
  low: fused_products.low_classes
attrs:
  reduction: {default: mean, values: [none, sum]}
  ignore_index: {default: -100, values: [0]}
  label_smoothing: {default: 0.0, values: [0.25]}
  softcap: {default: null, values: [1.5]}
  z_loss: {default: 0.0, values: [0.125]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: fused_products.linear_cross_entropy_vjp
reduction_length: fused_products.loss_length
hidden: fused_products.linear_cross_entropy_hidden
hidden_grad: fused_products.linear_cross_entropy_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2], [5, 5]], weight: [[1, 0], [0, 1], [2, 1]], target: [0, -100], bias: [0, 0, -1]}
    dtypes: [float32, float64]
    outputs: {out: 2.407606}
  - name: ordinary-ignored
    dims: {rows: 6, hidden: 8, classes: 17}
    inputs: {target: [16, -100, 0, 8, -100, 3]}
    sweep: {reduction: [mean, none], z_loss: [0.0, 0.125]}
  - name: ordinary-many-classes
    dims: {rows: 3, hidden: 4, classes: 130}
    inputs: {bias: {shape: [130], uniform: [-6, 6]}}
