op: scaled_dot_product_attention
doc: >-
  softmax(scale·query @ key.T + mask) @ value. By default the scale is 1 over the root of the depth.
  Query i stands at key i, or with `bottom_right` the last query at the last key. From there it sees no later key if
  `is_causal`, sees `window` = (left, right) keys to each side, where None is all, and loses its head's ALiBi slope
  for each key of distance. `bool_mask` is true where it may look. `softcap` c makes a logit c·tanh(logit / c) before any
  mask. A head's sink is one more logit, whose value is zero. With `enable_gqa`, consecutive query heads share a key
  head. A query that sees nothing has no result, or with `zero_masked_rows` zeros and an lse of -inf.
reference: attention.scaled_dot_product_attention
family: layer
generate: attention.attention_inputs
inputs:
  query: {shape: [batch, heads, queries, depth]}
  key: {shape: [batch, heads, keys, depth]}
  value: {shape: [batch, heads, keys, depth]}
  mask: {shape: [1, 1, queries, keys], optional: true}
  bool_mask: {dtype: bool, optional: true}
  alibi_slopes: {dtype: float32, optional: true}
  sinks: {optional: true}
outputs:
  out: {}
  lse: {dtype: any, only_with: return_lse}
dims: {batch: 2, heads: 3, queries: 5, keys: 6, depth: 4}
draw: attention.attention_parts
scenarios:
  masked: attention.first_keys_masked
  padded: attention.last_keys_masked
  low: attention.low_logits
  rising: attention.rising_logits
  narrow-values: attention.narrow_values
  bool-mask: attention.boolean_mask
  after-a-cache: attention.after_a_cache
  wide-window: attention.wide_window
  alibi: attention.with_alibi
  sinks: attention.with_sinks
attrs:
  is_causal: false
  scale: {default: null, values: [1.5]}
  enable_gqa: false
  bottom_right: false
  window: {default: null, values: [[2, 1]]}
  softcap: {default: null, values: [1.5]}
  zero_masked_rows: false
  return_lse: false
opt_in: [bool_mask, alibi_slopes, sinks, enable_gqa, bottom_right, window, softcap, zero_masked_rows, return_lse]
dtypes: [floating]
grad: [query, key, value]
variants: {lower_right_causal: attention.lower_right_attention}
alternatives: {infinite_lse_of_nothing: attention.attention_with_infinite_lse}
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
  # Keys of zero weigh alike, so each of these results is a mean of the values that are seen.
  - name: worked-grouped
    inputs: {query: [[[[1]], [[1]], [[1]], [[1]]]], key: [[[[0], [0]], [[0], [0]]]], value: [[[[1], [3]], [[5], [9]]]]}
    attrs: {enable_gqa: true}
    outputs: {out: [[[[2]], [[2]], [[7]], [[7]]]]}
  - name: worked-window
    inputs: {query: [[[[1], [1]]]], key: [[[[0], [0], [0], [0]]]], value: [[[[1], [2], [4], [8]]]]}
    attrs: {is_causal: true, bottom_right: true, window: [1, null]}
    outputs: {out: [[[[3], [6]]]]}
  - name: worked-masked-row
    inputs: {query: [[[[1], [1]]]], key: [[[[0], [0]]]], value: [[[[1], [3]]]], bool_mask: [[[[true, true], [false, false]]]]}
    attrs: {zero_masked_rows: true, return_lse: true}
    dtypes: [float32, float64]
    outputs: {out: [[[[2], [0]]]], lse: [[[0.6931472, -inf]]]}
  - name: worked-sink
    inputs: {query: [[[[1]]]], key: [[[[0], [0]]]], value: [[[[1], [5]]]], sinks: [0]}
    outputs: {out: [[[[2]]]]}
  # Both give the logits 1 and 0, or 0 and -1, and so the weights e / (1 + e) and 1 / (1 + e).
  - name: worked-alibi
    inputs: {query: [[[[1]]]], key: [[[[0], [0]]]], value: [[[[1], [0]]]], alibi_slopes: [1]}
    dtypes: [float32, float64]
    outputs: {out: [[[[0.7310586]]]]}
  - name: worked-softcap
    inputs: {query: [[[[5]]]], key: [[[[5], [0]]]], value: [[[[1], [0]]]]}
    attrs: {softcap: 1.0}
    dtypes: [float32, float64]
    outputs: {out: [[[[0.7310586]]]]}
  - name: ordinary-grouped
    dims: {heads: 8}
    attrs: {enable_gqa: true}
    sweep: {is_causal: [false, true]}
  - name: ordinary-bool-mask
    dims: {queries: 2, keys: 4}
    inputs: {mask: null, bool_mask: [[[[false, true, true, false], [true, false, false, true]]]]}
  - name: ordinary-alibi
    dims: {heads: 3}
    inputs: {mask: null, alibi_slopes: [0.5, 0.25, 0.125]}
    sweep: {is_causal: [false, true], bottom_right: [false, true]}
  - name: ordinary-sinks
    dims: {heads: 3}
    inputs: {mask: null, sinks: {shape: [3]}}
    sweep: {is_causal: [false, true], return_lse: [false, true]}
  - name: ordinary-more-queries-than-keys
    dims: {queries: 7, keys: 4}
    attrs: {is_causal: true, bottom_right: true, zero_masked_rows: true}
    sweep: {return_lse: [false, true]}
