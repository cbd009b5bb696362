op: mla_attention
doc: >-
  paged_attention in which all heads share one key, made of a latent and a rotary part, and one value, which is that latent part.
  By default the scale is 1 over the root of both depths together.
reference: ragged_attention.mla_attention
family: layer
inputs:
  query_latent: {shape: [batch, queries, heads, latent]}
  query_rotary: {shape: [batch, queries, heads, rotary]}
  latent_cache: {shape: [batch*blocks, page_size, latent]}
  rotary_cache: {shape: [batch*blocks, page_size, rotary]}
  block_table: {shape: [batch, blocks], dtype: index}
  lengths: {shape: [batch], dtype: index}
outputs:
  out: {}
  lse: {dtype: float32, only_with: return_lse}
dims:
  batch: {usual: 3, max: 300}
  queries: {usual: 2, min: 1, max: 16}
  heads: {usual: 3, min: 1, max: 128}
  latent: {usual: 6, min: 1, max: 512}
  rotary: {usual: 2, min: 1, max: 64}
  blocks: {usual: 3, min: 1, max: 1025}
  page_size: {usual: 4, min: 1, max: 128}
draw: caches.shuffled_pages
scenarios:
  nan-unused: caches.nan_unused
  huge-unused: caches.huge_unused
  page-edges: caches.page_edges
  full-pages: caches.full_pages
  empty-sequences: caches.empty_sequences
  shared-prefix: caches.shared_prefix
  unset-entries: caches.unset_entries
  low: ragged_attention.low_latent
attrs:
  is_causal: false
  scale: {default: null, values: [0.75]}
  return_lse: false
dtypes: [floating]
alternatives: {infinite_lse_of_nothing: ragged_attention.mla_with_infinite_lse}
reduction_length: attention.latent_length
hidden: attention.latent_hidden
cases:
  # The logits are 1 + 1 and 3 - 2, so the weights are e / (1 + e) and 1 / (1 + e).
  - name: worked
    inputs:
      query_latent: [[[[1]]]]
      query_rotary: [[[[1]]]]
      latent_cache: [[[3]], [[nan]], [[1]]]
      rotary_cache: [[[-2]], [[nan]], [[1]]]
      block_table: [[2, 0, 1]]
      lengths: [2]
    attrs: {scale: 1.0, return_lse: true}
    dtypes: [float32, float64]
    outputs: {out: [[[[1.537883]]]], lse: [[[2.313262]]]}
  - name: long-axis-decode
    dims: {batch: 2, queries: 1, heads: 16, latent: 512, rotary: 64, blocks: 3, page_size: 64}
  - {name: special-values-nan-unused, scenario: nan-unused}
  - {name: magnitude-huge-unused, scenario: huge-unused}
  - {name: ordinary-page-edges, scenario: page-edges}
  - {name: ordinary-full-pages, scenario: full-pages}
  - {name: ordinary-empty-sequences, scenario: empty-sequences}
  - {name: ordinary-shared-prefix, scenario: shared-prefix}
  - {name: ordinary-unset-entries, scenario: unset-entries}
