op: tensor_scatter
doc: >-
  The cache, with the update written along `axis` from each batch row's offset, by default 0.
  A `linear` update must fit, and a `circular` one goes round.
reference: caches.tensor_scatter
family: indexing
inputs:
  cache: {shape: [batch, heads, length, depth]}
  update: {shape: [batch, heads, tokens, depth]}
  offsets: {shape: [batch], dtype: index, optional: true}
dims: {batch: 3, heads: {usual: 2, max: 128}, length: 7, depth: {usual: 5, max: 576}, tokens: 4}
draw: caches.cache_and_update
attrs:
  axis: {default: -2, values: [1]}
  mode: {default: linear, values: [circular]}
dtypes: [floating]
grad: [cache, update]
vjp: caches.tensor_scatter_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {cache: [[[1], [2], [3]], [[4], [5], [6]]], update: [[[7], [8]], [[9], [0]]], offsets: [2, 1]}
    attrs: {mode: circular}
    outputs: {out: [[[8], [2], [7]], [[4], [9], [0]]]}
