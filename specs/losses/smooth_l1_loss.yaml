op: smooth_l1_loss
doc: Half the squared difference over beta, up to beta, and from there the magnitude less beta / 2.
reference: losses.smooth_l1_loss
family: layer
generate: losses.pairs
inputs:
  x: {shape: [rows, columns]}
  target: {shape: [rows, columns]}
dims: {rows: {optional: true}}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
  beta: {default: 1.0, values: [0.5, 2.0]}
dtypes: [floating]
grad: [x, target]
vjp: losses.smooth_l1_loss_vjp
reduction_length: losses.elements
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 4], target: [1.5, 1]}
    dtypes: [float32, float64]
    outputs: {out: 1.3125}
  - name: long-axis-70000-mean
    inputs: {x: {shape: [70000], fill: 0.25}, target: {shape: [70000], fill: 0.75}}
    dtypes: [float16, bfloat16]
  - name: zero-dim
    inputs: {x: 0.25, target: 0.75}
    dtypes: [floating]
