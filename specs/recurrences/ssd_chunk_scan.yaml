op: ssd_chunk_scan
doc: As selective_scan, with the steps before the heads, and one delta, a, d and delta_bias for all the channels of a head.
reference: state_space.ssd_chunk_scan
family: indexing
inputs:
  x: {shape: [batch, steps, groups*heads, depth]}
  delta: {shape: [batch, steps, groups*heads], domain: [0, 1]}
  a: {shape: [groups*heads], dtype: float32, domain: [-0.5, 0]}
  b: {shape: [batch, steps, groups, states]}
  c: {shape: [batch, steps, groups, states]}
  d: {shape: [groups*heads], dtype: float32, optional: true}
  z: {shape: [batch, steps, groups*heads, depth], optional: true}
  delta_bias: {shape: [groups*heads], dtype: float32, optional: true, domain: [0, 0.5]}
  state: {shape: [batch, groups*heads, depth, states], dtype: float32, optional: true}
outputs: {out: {}, final_state: {dtype: float32}}
dims:
  batch: 2
  steps: {usual: 5, max: 1025}
  groups: {usual: 2, min: 1, max: 8}
  heads: 2
  depth: {usual: 3, min: 1, max: 257}
  states: {usual: 3, min: 1, max: 257}
draw: state_space.affordable
scenarios: {long-memory: state_space.long_memory, short-memory: state_space.short_memory}
attrs:
  delta_softplus: {default: false, usual: true}
dtypes: [float16, bfloat16, float32]
grad: [x, delta, a, b, c, d, z, delta_bias, state]
vjp: state_space.ssd_chunk_scan_vjp
reduction_length: state_space.ssd_terms
hidden: state_space.ssd_hidden
hidden_grad: state_space.ssd_hidden_grad
cases:
  - name: worked  # The state goes from 8 to 4 + 3, and then to 7 / 4 + 2.
    inputs:
      x: [[[[3]], [[1]]]]
      delta: [[[1], [2]]]
      a: [-0.69314718]
      b: [[[[1]], [[1]]]]
      c: [[[[2]], [[4]]]]
      d: [1]
      state: [[[[8]]]]
    outputs: {out: [[[[17.0000]], [[16.0000]]]], final_state: [[[[3.75000]]]]}
  - name: ordinary-chunks
    dims: {batch: 1, steps: 261, groups: 1, heads: 1, depth: 2, states: 2}
