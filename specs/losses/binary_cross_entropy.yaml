op: binary_cross_entropy
doc: -(target·log(x) + (1 - target)·log(1 - x)), with each logarithm at least -100.
reference: losses.binary_cross_entropy
family: layer
generate: losses.binary_inputs
inputs:
  x: {shape: [rows, columns], domain: [0, 1]}
  target: {shape: [rows, columns], domain: [0, 1]}
  weight: {shape: [rows, columns], optional: true, domain: [0.5, 2]}
dims: {rows: {optional: true}}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
dtypes: [floating]
grad: [x]
vjp: losses.binary_cross_entropy_vjp
reduction_length: losses.elements
hidden: losses.binary_hidden
cases:
  - name: worked
    inputs: {x: [0.5, 0.25, 0], target: [1, 0, 1]}
    attrs: {reduction: none}
    dtypes: [float32, float64]
    outputs: {out: [0.6931472, 0.2876821, 100]}
  - name: zero-dim
    inputs: {x: 0.25, target: 0.75}
    dtypes: [floating]
