op: qk_norm_rope
doc: rms_norm of each head of the queries and of the keys, with a weight for each, and then rotary_embedding of both.
reference: rotary.qk_norm_rope
family: layer
inputs:
  query: {shape: [tokens, kv_heads*group, 2*pairs]}
  key: {shape: [tokens, kv_heads, 2*pairs]}
  query_weight: {shape: [2*pairs]}
  key_weight: {shape: [2*pairs]}
  cos: {shape: [tokens, pairs], domain: [-1, 1]}
  sin: {shape: [tokens, pairs], domain: [-1, 1]}
outputs: [new_query, new_key]
dims:
  tokens: 3
  kv_heads: {usual: 2, min: 1, max: 16}
  group: {usual: 2, min: 1, max: 16}
  pairs: {usual: 4, min: 1, max: 256}
draw: rotary.head_angles
attrs:
  eps: {default: 1e-6, values: [0.25]}
  interleaved: false
dtypes: [floating]
grad: [query, key, query_weight, key_weight]
vjp: rotary.qk_norm_rope_vjp
reduction_length: rotary.head_length
hidden: 0
hidden_grad: rotary.qk_norm_rope_hidden_grad
cases:
  # The root mean squares are 5 and 2, and the turn is a quarter.
  - name: worked
    inputs: {query: [[[1, 7]]], key: [[[2, -2]]], query_weight: [5, 10], key_weight: [3, 4], cos: [[0]], sin: [[1]]}
    attrs: {eps: 0.0}
    dtypes: [float32, float64]
    outputs: {new_query: [[[-14, 1]]], new_key: [[[4, 3]]]}
