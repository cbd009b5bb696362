op: kl_div
doc: target·(log(target) - x), where x holds logarithms. The mean is over every element.
reference: losses.kl_div
family: layer
generate: losses.kl_div_inputs
inputs:
  x: {shape: [rows, columns]}
  target: {shape: [rows, columns], domain: [0, 1]}
dims: {rows: {optional: true}}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
  log_target: false
dtypes: [floating]
grad: [x]
vjp: losses.kl_div_vjp
reduction_length: losses.elements
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, -2, -3], target: [0.5, 0.25, 0]}
    dtypes: [float32, float64]
    outputs: {out: 0.1022843}
  - name: zero-dim
    inputs: {x: 0.25, target: 0.75}
    dtypes: [floating]
