op: l1_loss
doc: The magnitude of the difference.
reference: losses.l1_loss
family: layer
generate: losses.pairs
inputs:
  x: {shape: [rows, columns]}
  target: {shape: [rows, columns]}
dims: {rows: {optional: true}}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
dtypes: [floating]
grad: [x, target]
vjp: losses.l1_loss_vjp
reduction_length: losses.elements
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 4], target: [1.5, 1]}
    dtypes: [float32, float64]
    outputs: {out: 1.75}
  - name: long-axis-70000-mean
    inputs: {x: {shape: [70000], fill: 0.25}, target: {shape: [70000], fill: 0.75}}
    dtypes: [float16, bfloat16]
  - name: zero-dim
    inputs: {x: 0.25, target: 0.75}
    dtypes: [floating]
