op: selective_scan
doc: >-
  With Δ = delta + delta_bias, or its softplus, each step takes a channel's state h to exp(Δ·a)·h + Δ·x·b, and gives
  (c·h + d·x)·silu(z). Consecutive channels share a group's b and c.
reference: state_space.selective_scan
family: indexing
inputs:
  x: {shape: [batch, groups*channels, steps]}
  delta: {shape: [batch, groups*channels, steps], domain: [0, 1]}
  a: {shape: [groups*channels, states], dtype: float32, domain: [-1, 0]}
  b: {shape: [batch, groups, states, steps]}
  c: {shape: [batch, groups, states, steps]}
  d: {shape: [groups*channels], dtype: float32, optional: true}
  z: {shape: [batch, groups*channels, steps], optional: true}
  delta_bias: {shape: [groups*channels], dtype: float32, optional: true, domain: [0, 0.5]}
  state: {shape: [batch, groups*channels, states], dtype: float32, optional: true}
outputs: {out: {}, final_state: {dtype: float32}}
dims: {batch: 2, groups: {usual: 2, min: 1, max: 8}, channels: 2, steps: {usual: 6, max: 4097}, states: {usual: 3, min: 1, max: 257}}
draw: state_space.affordable
scenarios: {long-memory: state_space.long_memory, short-memory: state_space.short_memory}
attrs:
  delta_softplus: {default: false, usual: true}
dtypes: [float16, bfloat16, float32]
grad: [x, delta, a, b, c, d, z, delta_bias, state]
vjp: state_space.selective_scan_vjp
reduction_length: state_space.scan_terms
hidden: state_space.scan_hidden
hidden_grad: 0
cases:
  - name: worked  # The state goes from 8 to 4 + 3, and then to 7 / 4 + 2.
    inputs: {x: [[[3, 1]]], delta: [[[1, 2]]], a: [[-0.69314718]], b: [[[[1, 1]]]], c: [[[[2, 4]]]], d: [1], state: [[[8]]]}
    outputs: {out: [[[17.0000, 16.0000]]], final_state: [[[3.75000]]]}
