op: paged_attention
doc: >-
  Attention to the first `lengths` keys of each sequence, whose key j is in slot j % page_size of the page
  block_table[j // page_size]. Nothing past a length matters, in the caches or in the table. The rest is as in varlen_attention.
reference: ragged_attention.paged_attention
family: layer
inputs:
  query: {shape: [batch, queries, kv_heads*group, depth]}
  key_cache: {shape: [batch*blocks, page_size, kv_heads, depth]}
  value_cache: {shape: [batch*blocks, page_size, kv_heads, depth]}
  block_table: {shape: [batch, blocks], dtype: index}
  lengths: {shape: [batch], dtype: index}
  alibi_slopes: {dtype: float32, optional: true}
  sinks: {optional: true}
outputs:
  out: {}
  lse: {dtype: float32, only_with: return_lse}
dims:
  batch: {usual: 3, max: 300}
  queries: {usual: 2, min: 1, max: 130}
  kv_heads: {usual: 2, min: 1, max: 16}
  group: {usual: 3, min: 1, max: 16}
  depth: {usual: 5, min: 1, max: 256}
  blocks: {usual: 3, min: 1, max: 1025}
  page_size: {usual: 4, min: 1, max: 256}
draw: caches.shuffled_pages
scenarios:
  nan-unused: caches.nan_unused
  huge-unused: caches.huge_unused
  page-edges: caches.page_edges
  full-pages: caches.full_pages
  empty-sequences: caches.empty_sequences
  shared-prefix: caches.shared_prefix
  unset-entries: caches.unset_entries
  low: ragged_attention.low_paged
  rising: ragged_attention.rising_paged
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
alternatives: {infinite_lse_of_nothing: ragged_attention.paged_with_infinite_lse}
reduction_length: attention.paged_length
hidden: attention.paged_hidden
cases:
  # Keys of zero weigh alike, so each result is a mean of the values that are seen.
  - name: worked
    inputs:
      query: [[[[1]]], [[[1]]]]
      key_cache: [[[[0]], [[nan]]], [[[nan]], [[nan]]], [[[0]], [[0]]]]
      value_cache: [[[[9]], [[nan]]], [[[nan]], [[nan]]], [[[1]], [[2]]]]
      block_table: [[2, 0], [1, 1]]
      lengths: [3, 0]
    outputs: {out: [[[[4]]], [[[0]]]]}
  - name: long-axis-decode
    dims: {queries: 1, blocks: 150}
  - name: ordinary-more-queries-than-keys
    dims: {batch: 3, queries: 3}
    inputs: {lengths: [2, 0, 3]}
    attrs: {is_causal: true}
    sweep: {return_lse: [false, true]}
  - {name: special-values-nan-unused, scenario: nan-unused}
  - {name: magnitude-huge-unused, scenario: huge-unused}
  - {name: ordinary-page-edges, scenario: page-edges}
  - {name: ordinary-full-pages, scenario: full-pages}
  - {name: ordinary-empty-sequences, scenario: empty-sequences}
  - {name: ordinary-shared-prefix, scenario: shared-prefix}
  - {name: ordinary-unset-entries, scenario: unset-entries}
  - {name: ordinary-alibi, scenario: alibi}
  - {name: magnitude-sinks, scenario: sinks}
