op: kv_cache_gather
doc: >-
  Each sequence's pages in the order of its block table, as [batch, blocks·page_size, kv_heads, depth], times the
  `scale` if there is one, and with zeros past its length.
reference: caches.kv_cache_gather
family: indexing
inputs:
  cache: {shape: [batch*blocks, page_size, kv_heads, depth]}
  block_table: {shape: [batch, blocks], dtype: index}
  lengths: {shape: [batch], dtype: index}
dims:
  batch: {usual: 3, max: 300}
  blocks: {usual: 3, min: 1, max: 1025}
  page_size: {usual: 4, min: 1, max: 256}
  kv_heads: {usual: 2, min: 1, max: 16}
  depth: {usual: 5, min: 1, max: 576}
draw: caches.shuffled_pages
scenarios:
  nan-unused: caches.nan_unused
  huge-unused: caches.huge_unused
  page-edges: caches.page_edges
  full-pages: caches.full_pages
  empty-sequences: caches.empty_sequences
  shared-prefix: caches.shared_prefix
  unset-entries: caches.unset_entries
attrs:
  scale: {default: null, values: [0.375]}
dtypes: [floating]
accuracy: rounded
cases:
  - name: worked
    inputs: {cache: [[[[6]], [[nan]]], [[[2]], [[4]]]], block_table: [[1, 0]], lengths: [3]}
    attrs: {scale: 0.5}
    outputs: {out: [[[[1]], [[2]], [[3]], [[0]]]]}
  - {name: special-values-nan-unused, scenario: nan-unused}
  - {name: magnitude-huge-unused, scenario: huge-unused}
  - {name: ordinary-page-edges, scenario: page-edges}
  - {name: ordinary-full-pages, scenario: full-pages}
  - {name: ordinary-empty-sequences, scenario: empty-sequences}
  - {name: ordinary-shared-prefix, scenario: shared-prefix}
  - {name: ordinary-unset-entries, scenario: unset-entries}
