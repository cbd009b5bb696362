op: flashmask_attention
doc: >-
  Attention whose mask is, for each key, ranges of the queries that do not see it. Four bounds are two ranges [start, end),
  and two are a start, from which all are masked, and an end, before which all are. If it is causal, two are one range and
  one is a start. A query that sees nothing gives zeros. Consecutive query heads share a key head and its bounds.
reference: sparse_attention.flashmask_attention
family: layer
inputs:
  query: {shape: [batch, kv_heads*group, positions, depth]}
  key: {shape: [batch, kv_heads, positions, depth]}
  value: {shape: [batch, kv_heads, positions, depth]}
  row_bounds: {shape: [batch, kv_heads, positions, 4], dtype: index}
dims:
  batch: {usual: 2, max: 33}
  kv_heads: {usual: 2, min: 1, max: 16}
  group: {usual: 2, min: 1, max: 16}
  positions: {usual: 6, min: 1}
  depth: {usual: 5, min: 1, max: 256}
draw: sparse_attention.row_ranges
scenarios:
  documents: sparse_attention.documents
attrs:
  is_causal: false
  scale: {default: null, values: [0.75]}
dtypes: [floating]
grad: [query, key, value]
vjp: sparse_attention.flashmask_attention_vjp
reduction_length: attention.attention_length
hidden: attention.ranges_hidden
hidden_grad: attention.ranges_hidden_grad
cases:
  # Keys of zero weigh alike, so each result is a mean of the values that are seen.
  - name: worked
    inputs: &three
      query: [[[[1], [1], [1]]]]
      key: [[[[0], [0], [0]]]]
      value: [[[[1], [3], [9]]]]
      row_bounds: [[[[1, 2], [2, 3], [3, 3]]]]
    attrs: {is_causal: true}
    outputs: {out: [[[[1], [3], [5]]]]}
  - name: worked-documents
    inputs: {<<: *three, row_bounds: [[[[2, 0], [2, 0], [3, 2]]]]}
    outputs: {out: [[[[2], [2], [9]]]]}
  - {name: ordinary-documents, scenario: documents}
