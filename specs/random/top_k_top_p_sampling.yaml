op: top_k_top_p_sampling
doc: A token for each row of probabilities. Of its top_k likeliest, the fewest with a share top_p of their mass are drawn from in proportion.
reference: tokens.top_k_top_p_sampling
cdf: tokens.top_k_top_p_sampling_cdf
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
  top_k: {default: null, usual: 6, values: [1, 50, null]}
  top_p: {default: 1.0, usual: 0.8, values: [0.3, 1.0e-6, 1.0]}
dtypes: [floating]
reduction_length: tokens.vocabulary_size
cases:
  # The three likeliest have 0.875, and two of them have 6/7 of that.
  - name: worked
    inputs: {probs: [[0.125, 0.5, 0.0625, 0.25, 0.0625], [0.25, 0.0625, 0.0625, 0.125, 0.5]]}
    attrs: {top_k: 3, top_p: 0.8}
    dtypes: [float32]
    outputs: {out: [3, 4]}
