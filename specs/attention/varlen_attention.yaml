op: varlen_attention
doc: >-
  Attention within each of several sequences that are packed end to end, and cut by offsets that rise from 0 to the count
  of tokens. A sequence's last query stands at its last key, consecutive query heads share a key head, and a query that
  sees nothing gives zeros and an lse of -inf. The rest is as in scaled_dot_product_attention.
reference: ragged_attention.varlen_attention
family: layer
inputs:
  query: {shape: [queries, kv_heads*group, depth]}
  key: {shape: [keys, kv_heads, depth]}
  value: {shape: [keys, kv_heads, depth]}
  query_offsets: {dtype: index}
  key_offsets: {dtype: index}
  alibi_slopes: {dtype: float32, optional: true}
  sinks: {optional: true}
outputs:
  out: {}
  lse: {dtype: float32, only_with: return_lse}
dims:
  sequences: {usual: 3, min: 1, max: 300}
  queries: 7
  keys: {usual: 11, optional: true}
  kv_heads: {usual: 2, min: 1, max: 16}
  group: {usual: 3, min: 1, max: 16}
  depth: {usual: 4, min: 1, max: 256}
draw: ragged_attention.packed_sequences
scenarios:
  empty-sequences: ragged_attention.with_empty_sequences
  tile-edges: ragged_attention.tile_edges
  nan-neighbour: ragged_attention.nan_neighbour
  low: ragged_attention.low_packed
  rising: ragged_attention.rising_packed
  wide-window: attention.wide_window
  alibi: attention.with_alibi
  sinks: attention.with_sinks
attrs:
  is_causal: false
  scale: {default: null, values: [0.75]}
  window: {default: null, values: [[2, 1]]}
  softcap: {default: null, values: [1.5]}
  return_lse: false
opt_in: [alibi_slopes, sinks]
dtypes: [floating]
grad: [query, key, value]
alternatives: {infinite_lse_of_nothing: ragged_attention.varlen_with_infinite_lse}
vjp: ragged_attention.varlen_attention_vjp
reduction_length: attention.packed_length
hidden: attention.packed_hidden
hidden_grad: attention.packed_hidden_grad
cases:
  # Keys of zero weigh alike, so each result is a mean of the values that are seen.
  - name: worked
    inputs:
      query: [[[1]], [[1]], [[1]], [[1]]]
      key: [[[0]], [[0]], [[0]], [[0]]]
      value: [[[1]], [[3]], [[8]], [[16]]]
      query_offsets: [0, 2, 3, 4]
      key_offsets: [0, 3, 3, 4]
    attrs: {is_causal: true}
    outputs: {out: [[[2]], [[4]], [[0]], [[16]]]}
  - name: long-axis
    dims: {sequences: 3, queries: 70, keys: 300}
    sweep: {is_causal: [false, true]}
  - name: ordinary-more-queries-than-keys
    dims: {queries: 11, keys: 5}
    attrs: {is_causal: true}
    sweep: {return_lse: [false, true]}
  - {name: special-values-nan-neighbour, scenario: nan-neighbour}
  - {name: ordinary-empty-sequences, scenario: empty-sequences}
  - {name: ordinary-alibi, scenario: alibi}
  - {name: magnitude-sinks, scenario: sinks}
