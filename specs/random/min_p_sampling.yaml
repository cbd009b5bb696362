op: min_p_sampling
doc: A token for each row of probabilities, drawn in proportion from those that have at least min_p times the largest.
reference: tokens.min_p_sampling
cdf: tokens.min_p_sampling_cdf
inputs:
  probs: {shape: [rows, vocabulary]}
outputs: {out: {dtype: index}}
dims: {rows: 6, vocabulary: {usual: 11, min: 1}}
draw: tokens.probabilities
scenarios:
  equal-rows: tokens.equal_rows
  masked-tokens: tokens.masked_tokens
  one-likely-token: tokens.one_likely_token
  tied-tokens: tokens.tied_tokens
  likely-tokens-last: tokens.likely_tokens_last
attrs:
  min_p: {required: true, values: [0.1, 0.5, 0.0, 1.0]}
dtypes: [floating]
reduction_length: tokens.vocabulary_size
cases:
  - name: worked
    inputs: {probs: [[0.125, 0.5, 0.125, 0.25], [0.75, 0.125, 0.125, 0]]}
    attrs: {min_p: 0.4}
    dtypes: [float32]
    outputs: {out: [3, 0]}
