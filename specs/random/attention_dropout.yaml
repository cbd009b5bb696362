op: attention_dropout
doc: dropout(softmax(query @ key.T / sqrt(depth)), p) @ value. A causal mask is aligned with the first key.
reference: attention_dropout.attention_dropout
cdf: attention_dropout.attention_dropout_cdf
replay: true
# There are as many keys as features, so that a diagonal value shows the whole mask.
inputs:
  query: {shape: [batch, heads, queries, depth]}
  key: {shape: [batch, heads, depth, depth]}
  value: {shape: [batch, heads, depth, depth]}
dims: {batch: 2, heads: 3, queries: 5, depth: {usual: 4, min: 1, max: 256}}
draw: attention_dropout.diagonal_values
attrs:
  p: {required: true, values: [0.5, 0.1]}
  is_causal: false
dtypes: [floating]
grad: [query, key, value]
vjp: attention_dropout.attention_dropout_vjp
reduction_length: attention_dropout.attention_dropout_length
hidden: 0
hidden_grad: attention_dropout.attention_dropout_hidden_grad
cases:
  # The weights are 0.669762 and 0.330238, and the second is dropped.
  - name: worked
    inputs: {query: [[[[1, 0]]]], key: [[[[1, 0], [0, 1]]]], value: [[[[2, 0], [0, 4]]]]}
    attrs: {p: 0.5}
    dtypes: [float32]
    outputs: {out: [[[[2.679046, 0]]]]}
