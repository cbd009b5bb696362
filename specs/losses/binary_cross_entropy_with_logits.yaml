op: binary_cross_entropy_with_logits
doc: binary_cross_entropy of sigmoid(x), with a further weight on the positive term.
reference: losses.binary_cross_entropy_with_logits
family: layer
generate: losses.binary_logit_inputs
inputs:
  x: {shape: [rows, columns]}
  target: {shape: [rows, columns], domain: [0, 1]}
  weight: {shape: [rows, columns], optional: true, domain: [0.5, 2]}
  pos_weight: {shape: [columns], optional: true, domain: [0.5, 2]}
dims: {rows: {optional: true}}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
dtypes: [floating]
grad: [x]
vjp: losses.binary_cross_entropy_with_logits_vjp
reduction_length: losses.elements
hidden: losses.logits_hidden
hidden_grad: losses.logits_hidden_grad
cases:
  - name: worked
    inputs: {x: [0, 2, -200], target: [1, 0, 1]}
    attrs: {reduction: none}
    dtypes: [float32, float64]
    outputs: {out: [0.6931472, 2.126928, 200]}
  - name: magnitude-sure-and-right
    inputs: {x: [-50, -200, -1000, -30000], target: [0, 0, 0, 0]}
    attrs: {reduction: none}
    dtypes: [floating]
  - name: zero-dim
    inputs: {x: 0.25, target: 0.75}
    dtypes: [floating]
