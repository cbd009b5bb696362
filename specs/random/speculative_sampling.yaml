op: speculative_sampling
doc: >-
  Each draft token is accepted with the chance target / draft. The first that is not is drawn again in proportion to
  max(target - draft, 0), and -1 follows it. If all are accepted, a token from the last target follows.
reference: tokens.speculative_sampling
cdf: tokens.speculative_sampling_cdf
inputs:
  draft_probs: {shape: [rows, drafts, vocabulary]}
  draft_tokens: {shape: [rows, drafts], dtype: index, below: vocabulary}
  target_probs: {}  # [rows, drafts + 1, vocabulary]
outputs: {out: {dtype: index}}
dims: {rows: 6, drafts: {usual: 3, min: 1, max: 7}, vocabulary: {usual: 11, min: 1}}
draw: tokens.drafts
scenarios: {good-drafts: tokens.good_drafts, equal-rows: tokens.equal_drafts}
dtypes: [floating]
reduction_length: tokens.vocabulary_size
cases:
  # The first row's target likes its draft, and the second's never draws it.
  - name: worked
    inputs:
      draft_probs: [[[0.5, 0.5, 0]], [[0.5, 0.5, 0]]]
      draft_tokens: [[0], [1]]
      target_probs: [[[0.75, 0.25, 0], [0, 0, 1]], [[0.25, 0, 0.75], [1, 0, 0]]]
    dtypes: [float32]
    outputs: {out: [[0, 2], [2, -1]]}
