op: mla_cache_write
doc: kv_cache_write for the two caches of mla_attention, which have no heads and differ in depth.
reference: caches.cache_write
family: indexing
inputs:
  latents: {shape: [tokens, latent]}
  rotaries: {shape: [tokens, rotary]}
  latent_cache: {shape: [pages, page_size, latent]}
  rotary_cache: {shape: [pages, page_size, rotary]}
  slots: {shape: [tokens], dtype: index}
outputs:
  new_latent_cache: {updates: latent_cache}
  new_rotary_cache: {updates: rotary_cache}
dims:
  tokens: 5
  latent: {usual: 6, min: 1, max: 512}
  rotary: {usual: 2, min: 1, max: 64}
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
      latents: [[1, 2], [3, 4]]
      rotaries: [[5], [6]]
      latent_cache: [[[7, 7], [7, 7]], [[7, 7], [7, 7]]]
      rotary_cache: [[[8], [8]], [[8], [8]]]
      slots: [-1, 2]
    outputs:
      new_latent_cache: [[[7, 7], [7, 7]], [[3, 4], [7, 7]]]
      new_rotary_cache: [[[8], [8]], [[6], [8]]]
  - {name: ordinary-skipped-slots, scenario: skipped-slots}
  - {name: ordinary-running-slots, scenario: running-slots}
