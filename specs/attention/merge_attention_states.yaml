op: merge_attention_states
doc: >-
  Attention over two sets of keys, from each set's own output and log-sum-exp, whose base is e, or 2 with `base_two`.
  An empty set has an lse of -inf, and two of them give zeros and -inf.
reference: ragged_attention.merge_attention_states
family: layer
inputs:
  out_a: {shape: [tokens, heads, depth]}
  lse_a: {shape: [tokens, heads], dtype: float32}
  out_b: {shape: [tokens, heads, depth]}
  lse_b: {shape: [tokens, heads], dtype: float32}
outputs:
  out: {}
  lse: {dtype: float32}
dims: {tokens: 5, heads: {usual: 3, max: 128}, depth: {usual: 4, max: 512}}
scenarios:
  empty-parts: ragged_attention.empty_parts
  both-empty: ragged_attention.both_empty
  far-from-zero: ragged_attention.far_from_zero
attrs:
  base_two: false
dtypes: [float16, bfloat16, float32]
grad: [out_a, lse_a, out_b, lse_b]
vjp: ragged_attention.merge_attention_states_vjp
reduction_length: 2
hidden: attention.merge_hidden
hidden_grad: attention.merge_hidden_grad
cases:
  # The sums are 2 and 8.
  - name: worked
    inputs: {out_a: [[[5, 10]]], lse_a: [[1]], out_b: [[[0, 5]]], lse_b: [[3]]}
    attrs: {base_two: true}
    outputs: {out: [[[1, 6]]], lse: [[3.321928]]}
  - name: worked-empty
    inputs: {out_a: [[[1], [0], [0]]], lse_a: [[2, -inf, -inf]], out_b: [[[0], [3], [0]]], lse_b: [[-inf, 4, -inf]]}
    outputs: {out: [[[1], [3], [0]]], lse: [[2, 4, -inf]]}
  - {name: magnitude-far-from-zero, scenario: far-from-zero}
  - {name: special-values-empty-parts, scenario: empty-parts}
