op: slot_mapping
doc: >-
  Each token's slot, block_table[sequence, position // page_size]·page_size + position % page_size, in int64.
  A negative position is padding, and gets -1.
reference: caches.slot_mapping
family: indexing
inputs:
  block_table: {shape: [batch, blocks]}
  sequence_ids: {shape: [tokens], dtype: index, below: batch}
  positions: {shape: [tokens], dtype: index}
outputs: {out: {dtype: int64}}
dims: {batch: {usual: 3, min: 1}, blocks: {usual: 4, min: 1}, tokens: 11}
draw: caches.token_positions
scenarios:
  padded: caches.padded_tokens
  far-pages: caches.far_pages
attrs:
  page_size: {required: true, values: [16, 1, 48]}
dtypes: [int32, int64]
accuracy: exact
cases:
  - name: worked
    inputs: {block_table: [[5, 2], [0, 7]], sequence_ids: [0, 0, 1, 1], positions: [15, 16, 19, -1]}
    attrs: {page_size: 16}
    outputs: {out: [95, 32, 115, -1]}
  - {name: integer-edge-far-pages, scenario: far-pages, attrs: {page_size: 16}}
