op: lightning_indexer
doc: >-
  Each query's score for each key, which is the sum over its heads of weight·relu(query·key), in float32.
  It is -inf outside the query's span of keys, [start, end).
reference: sparse_attention.lightning_indexer
family: layer
inputs:
  query: {shape: [queries, heads, depth]}
  key: {shape: [keys, depth]}
  weights: {shape: [queries, heads]}
  spans: {dtype: index, optional: true}
outputs: {out: {dtype: float32}}
dims: {queries: 4, heads: {usual: 3, min: 1, max: 128}, depth: {usual: 5, min: 1, max: 256}, keys: 7}
draw: sparse_attention.any_scores
scenarios:
  spans: sparse_attention.key_spans
dtypes: [float16, bfloat16, float32]
grad: [query, key, weights]
vjp: sparse_attention.lightning_indexer_vjp
reduction_length: attention.indexer_length
hidden: 0
cases:
  - name: worked
    inputs: {query: [[[1, 2], [1, -1]]], key: [[1, 3], [2, 1], [1, 0]], weights: [[2, -3]], spans: [[0, 2]]}
    outputs: {out: [[14, 5, -inf]]}
  - name: special-values-spans
    dims: {queries: 4, keys: 7}
    inputs: {spans: [[0, 7], [2, 5], [3, 3], [6, 7]]}
