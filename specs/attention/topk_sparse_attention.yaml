op: topk_sparse_attention
doc: >-
  Attention in which each query sees the keys that its list names, in any order and none twice. A negative entry is skipped,
  and a query that sees nothing gives zeros. Consecutive query heads share a key head and its lists.
reference: sparse_attention.topk_sparse_attention
family: layer
inputs:
  query: {shape: [batch, kv_heads*group, queries, depth]}
  key: {shape: [batch, kv_heads, keys, depth]}
  value: {shape: [batch, kv_heads, keys, depth]}
  indices: {shape: [batch, kv_heads, queries, picks], dtype: index}
dims:
  batch: {usual: 2, max: 33}
  kv_heads: {usual: 2, min: 1, max: 16}
  group: {usual: 2, min: 1, max: 16}
  queries: {usual: 3, max: 1025}
  keys: {usual: 7, min: 1}
  picks: {usual: 4, min: 1, max: 2048}
  depth: {usual: 5, min: 1, max: 256}
draw: sparse_attention.distinct_keys
scenarios:
  skipped-keys: sparse_attention.skipped_keys
attrs:
  scale: {default: null, values: [0.75]}
dtypes: [floating]
grad: [query, key, value]
vjp: sparse_attention.topk_sparse_attention_vjp
reduction_length: attention.attention_length
hidden: attention.listed_hidden
hidden_grad: attention.listed_hidden_grad
cases:
  # Keys of zero weigh alike, so each result is a mean of the values that are seen.
  - name: worked
    inputs:
      query: [[[[1], [1], [1]]]]
      key: [[[[0], [0], [0]]]]
      value: [[[[1], [3], [9]]]]
      indices: [[[[2, 0], [-1, 1], [-1, -1]]]]
    outputs: {out: [[[[5], [3], [0]]]]}
  - {name: ordinary-skipped-keys, scenario: skipped-keys}
