op: kv_cache_write
doc: >-
  Each token's key and value go, in place, to row slot % page_size of page slot // page_size.
  A negative slot is skipped, and no other comes twice.
reference: caches.cache_write
family: indexing
inputs:
  key: {shape: [tokens, kv_heads, depth]}
  value: {shape: [tokens, kv_heads, depth]}
  key_cache: {shape: [pages, page_size, kv_heads, depth]}
  value_cache: {shape: [pages, page_size, kv_heads, depth]}
  slots: {shape: [tokens], dtype: index}
outputs:
  new_key_cache: {updates: key_cache}
  new_value_cache: {updates: value_cache}
dims:
  tokens: 5
  kv_heads: {usual: 2, min: 1, max: 128}
  depth: {usual: 6, min: 1, max: 576}
  pages: {usual: 3, min: 1}
  page_size: {usual: 4, min: 1, max: 256}
draw: caches.distinct_slots
scenarios:
  skipped-slots: caches.skipped_slots
  running-slots: caches.running_slots
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs:
      key: [[[1]], [[2]], [[3]]]
      value: [[[4]], [[5]], [[6]]]
      key_cache: [[[[7]], [[7]]], [[[7]], [[7]]]]
      value_cache: [[[[8]], [[8]]], [[[8]], [[8]]]]
      slots: [2, -1, 1]
    outputs:
      new_key_cache: [[[[7]], [[3]]], [[[1]], [[7]]]]
      new_value_cache: [[[[8]], [[6]]], [[[4]], [[8]]]]
  - {name: ordinary-skipped-slots, scenario: skipped-slots}
  - {name: ordinary-running-slots, scenario: running-slots}
