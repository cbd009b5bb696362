op: neighborhood_attention
doc: >-
  Attention in which each query sees the odd `kernel_size` keys that are centred on it, `dilation` apart.
  At either end the neighbourhood is cut short, and does not shift inwards.
reference: sparse_attention.neighborhood_attention
family: layer
inputs:
  query: {shape: [batch, heads, positions, depth]}
  key: {shape: [batch, heads, positions, depth]}
  value: {shape: [batch, heads, positions, depth]}
dims:
  batch: {usual: 2, max: 33}
  heads: {usual: 2, min: 1, max: 33}
  positions: {usual: 9, min: 1}
  depth: {usual: 4, min: 1, max: 256}
draw: sparse_attention.any_neighbours
attrs:
  kernel_size: {default: 7, values: [3, 65]}
  dilation: {default: 1, values: [2]}
  scale: {default: null, values: [0.75]}
dtypes: [floating]
grad: [query, key, value]
vjp: sparse_attention.neighborhood_attention_vjp
reduction_length: attention.attention_length
hidden: attention.nearby_hidden
hidden_grad: attention.nearby_hidden_grad
cases:
  # Keys of zero weigh alike, so each result is a mean of the values that are seen.
  - name: worked
    inputs: {query: [[[[1], [1], [1], [1], [1]]]], key: [[[[0], [0], [0], [0], [0]]]], value: [[[[1], [2], [3], [6], [11]]]]}
    attrs: {kernel_size: 3, dilation: 2}
    outputs: {out: [[[[2], [4], [5], [4], [7]]]]}
