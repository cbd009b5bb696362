op: batch_norm
doc: Each channel standardised by the given statistics, or in training by the batch's own.
reference: normalization.batch_norm
family: layer
generate: normalization.batch_norm_inputs
inputs: {x: {}, mean: {optional: true}, variance: {optional: true}, weight: {optional: true}, bias: {optional: true}}
attrs:
  training: {default: false, usual: true}
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, weight, bias]
vjp: normalization.batch_norm_vjp
hidden_grad: normalization.batch_norm_hidden_grad
hidden: normalization.batch_norm_hidden
cases:
  - name: worked
    inputs: {x: [[1], [7]], mean: [3], variance: [3.75]}
    attrs: {eps: 0.25}
    dtypes: [float32, float64]
    outputs: {out: [[-1], [2]]}
  - name: rank-2
    inputs: {x: {shape: [6, 3]}, weight: {shape: [3]}, bias: {shape: [3]}}
    attrs: {training: true, eps: 0.25}
