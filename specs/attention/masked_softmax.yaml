op: masked_softmax
doc: >-
  softmax(scale·x + mask) along the last axis. If it is causal, row i has only the columns up to i.
  A row that is all masked has no result.
reference: attention.masked_softmax
family: layer
inputs:
  x: {shape: [batch, heads, queries, keys]}
  mask: {shape: [batch, 1, queries, keys], optional: true}
dims: {batch: 2, heads: {usual: 3, max: 128}, queries: 5, keys: {usual: 6, min: 1}}
scenarios:
  padded: attention.masked_start
attrs:
  scale: {default: 1.0, values: [0.375]}
  is_causal: false
dtypes: [floating]
grad: [x]
vjp: attention.masked_softmax_vjp
reduction_length: attention.masked_softmax_length
hidden: attention.masked_softmax_hidden
hidden_grad: attention.masked_softmax_hidden_grad
cases:
  # The second row's logits are 2 and 1, so its weights are e / (1 + e) and 1 / (1 + e).
  - name: worked
    inputs: {x: [[[[3, 5], [2, 4]]]], mask: [[[[0, 0], [1, -1]]]]}
    attrs: {scale: 0.5, is_causal: true}
    dtypes: [float32, float64]
    outputs: {out: [[[[1, 0], [0.7310586, 0.2689414]]]]}
