op: top_p_renorm
doc: Each row's fewest likeliest probabilities that sum to at least top_p, scaled to sum to 1, and zeros. Any that tie with the last may be kept.
reference: tokens.top_p_renorm
property: tokens.is_top_p_renorm
inputs:
  probs: {shape: [rows, vocabulary]}
dims: {rows: 6, vocabulary: {usual: 11, min: 1}}
draw: tokens.probabilities
scenarios:
  equal-rows: tokens.equal_rows
  masked-tokens: tokens.masked_tokens
  one-likely-token: tokens.one_likely_token
  tied-tokens: tokens.tied_tokens
  likely-tokens-last: tokens.likely_tokens_last
attrs:
  top_p: {required: true, values: [0.8, 0.3, 1.0e-6, 1.0]}
dtypes: [floating]
reduction_length: tokens.vocabulary_size
hidden: 0
cases:
  - name: worked
    inputs: {probs: [[0.125, 0.5, 0.0625, 0.3125]]}
    attrs: {top_p: 0.7}
    dtypes: [float32]
    outputs: {out: [[0, 0.615385, 0, 0.384615]]}
