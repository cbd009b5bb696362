op: multinomial
doc: For each row, indices drawn one after another in proportion to its weights, which need not sum to 1.
reference: tokens.multinomial
cdf: tokens.multinomial_cdf
inputs:
  probs: {shape: [rows, categories]}
outputs: {out: {dtype: index}}
dims: {rows: {usual: 6, optional: true}, categories: {usual: 11, min: 1}}
draw: tokens.weights
scenarios:
  equal-rows: tokens.equal_rows
  masked-tokens: tokens.masked_tokens
  one-likely-token: tokens.one_likely_token
  tied-tokens: tokens.tied_tokens
  likely-tokens-last: tokens.likely_tokens_last
attrs:
  num_samples: {default: 1, usual: 2, values: [1, 3]}
  replacement: false
dtypes: [floating]
reduction_length: tokens.vocabulary_size
cases:
  - name: worked
    inputs: {probs: [[0, 3, 0, 1], [2, 2, 0, 0]]}
    attrs: {num_samples: 2}
    dtypes: [float32]
    outputs: {out: [[1, 3], [1, 0]]}
  - name: more-samples-than-categories
    inputs: {probs: [[1, 0, 2], [0, 0, 5]]}
    attrs: {num_samples: 40, replacement: true}
  - name: invalid-too-many-samples
    inputs: {probs: [[1, 2, 3]]}
    attrs: {num_samples: 4}
    raises: true
