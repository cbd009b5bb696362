op: gated_linear_attention
doc: At each step the rows of a head's state S decay by exp(log_decay), it gains key ⊗ value, and gives scale·query @ S.
reference: linear_attention.gated_linear_attention
family: indexing
inputs:
  query: {shape: [batch, steps, heads, depth]}
  key: {shape: [batch, steps, heads, depth]}
  value: {shape: [batch, steps, heads, value_depth]}
  log_decay: {shape: [batch, steps, heads, depth], dtype: float32, domain: [-0.5, 0]}
  state: {shape: [batch, heads, depth, value_depth], dtype: float32, optional: true}
outputs: {out: {}, final_state: {dtype: float32}}
dims:
  batch: 2
  steps: {usual: 5, max: 513}
  heads: 2
  depth: {usual: 4, min: 1, max: 257}
  value_depth: {usual: 3, min: 1, max: 257}
draw: linear_attention.unit_keys
scenarios:
  long-memory: linear_attention.long_memory
  short-memory: linear_attention.short_memory
  one-key: linear_attention.one_key
attrs:
  scale: {default: null, values: [1.5]}  # null is 1 over the root of the depth
dtypes: [float16, bfloat16, float32]
reduction_length: linear_attention.state_terms
hidden: linear_attention.state_hidden
hidden_grad: linear_attention.state_hidden_grad
grad: [query, key, value, log_decay, state]
vjp: linear_attention.gated_linear_attention_vjp
cases:
  - name: worked  # The state decays to [2, 8], and gains [6, 0].
    inputs:
      query: [[[[1, 2]]]]
      key: [[[[1, 0]]]]
      value: [[[[6]]]]
      log_decay: [[[[-0.69314718, 0]]]]
      state: [[[[4], [8]]]]
    attrs: {scale: 0.5}
    outputs: {out: [[[[12.0000]]]], final_state: [[[[8.00000], [8]]]]}
  - name: ordinary-chunks
    dims: {batch: 1, steps: 131, heads: 1, depth: 2, value_depth: 2}
