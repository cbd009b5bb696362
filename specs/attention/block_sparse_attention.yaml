op: block_sparse_attention
doc: >-
  Attention in which query i sees key j if block_mask[i // block_size, j // block_size] is true, and if it is causal j <= i.
  The last blocks may be short. A query that sees nothing gives zeros.
reference: sparse_attention.block_sparse_attention
family: layer
inputs:
  query: {shape: [batch, heads, query_blocks*block, depth]}
  key: {shape: [batch, heads, key_blocks*block, depth]}
  value: {shape: [batch, heads, key_blocks*block, depth]}
  block_mask: {shape: [batch, heads, query_blocks, key_blocks], dtype: bool}
dims:
  batch: {usual: 2, max: 33}
  heads: {usual: 2, min: 1, max: 33}
  query_blocks: {usual: 3, max: 65}
  key_blocks: {usual: 4, min: 1, max: 65}
  block: {usual: 2, min: 1, max: 128}
  depth: {usual: 4, min: 1, max: 256}
draw: sparse_attention.some_blocks
scenarios:
  empty-rows: sparse_attention.rows_without_blocks
  short-last-blocks: sparse_attention.short_last_blocks
attrs:
  block_size: {required: true, values: [2]}
  is_causal: false
  scale: {default: null, values: [0.75]}
dtypes: [floating]
grad: [query, key, value]
vjp: sparse_attention.block_sparse_attention_vjp
reduction_length: attention.attention_length
hidden: attention.blocks_hidden
hidden_grad: attention.blocks_hidden_grad
cases:
  # Keys of zero weigh alike, so each result is a mean of the values that are seen.
  - name: worked
    inputs:
      query: [[[[1], [1], [1], [1], [1]]]]
      key: [[[[0], [0], [0]]]]
      value: [[[[1], [3], [8]]]]
      block_mask: [[[[false, true], [true, true], [false, false]]]]
    attrs: {block_size: 2}
    outputs: {out: [[[[8], [8], [4], [4], [0]]]]}
  - name: long-axis
    dims: {batch: 1, block: 64}
    attrs: {block_size: 64}
