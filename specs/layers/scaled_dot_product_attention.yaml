op: scaled_dot_product_attention
doc: softmax(scale·query @ key.T + mask) @ value. By default the scale is 1 over the root of the depth.
reference: attention.scaled_dot_product_attention
family: layer
generate: attention.attention_inputs
inputs:
  query: {shape: [batch, heads, queries, depth]}
  key: {shape: [batch, heads, keys, depth]}
  value: {shape: [batch, heads, keys, depth]}
  mask: {shape: [1, 1, queries, keys], optional: true}
dims: {batch: 2, heads: 3, queries: 5, keys: 6, depth: 4}
draw: attention.no_mask_if_causal
scenarios:
  masked: attention.first_keys_masked
  padded: attention.last_keys_masked
  low: attention.low_logits
  rising: attention.rising_logits
  narrow-values: attention.narrow_values
attrs:
  is_causal: false
  scale: {default: null, values: [1.5]}
dtypes: [floating]
grad: [query, key, value]
variants: {lower_right_causal: attention.lower_right_attention}
vjp: attention.scaled_dot_product_attention_vjp
reduction_length: attention.attention_length
hidden: attention.attention_hidden
hidden_grad: attention.attention_hidden_grad
cases:
  - name: worked
    inputs: {query: [[[[1, 0]]]], key: [[[[1, 0], [0, 1]]]], value: [[[[2, 0], [0, 4]]]]}
    dtypes: [float32, float64]
    outputs: {out: [[[[1.339523, 1.320954]]]]}
  - name: special-values-scale
    inputs: {query: {shape: [1, 2, 3, 4]}, key: {shape: [1, 2, 3, 4]}, value: {shape: [1, 2, 3, 4]}}
    attrs: {is_causal: true}
    sweep: {scale: [-0.5, 0.0]}
  - name: worked-nan
    inputs: {query: [[[[nan, 0]]]], key: [[[[1, 0], [0, 1]]]], value: [[[[2, 0], [0, 4]]]]}
    dtypes: [float32, float64]
    outputs: {out: [[[[nan, nan]]]]}
