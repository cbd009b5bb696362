op: selective_state_update
doc: One step of selective_scan, which updates the state in place.
reference: state_space.selective_state_update
family: indexing
inputs:
  x: {shape: [batch, groups*channels]}
  delta: {shape: [batch, groups*channels], domain: [0, 1]}
  a: {shape: [groups*channels, states], dtype: float32, domain: [-1, 0]}
  b: {shape: [batch, groups, states]}
  c: {shape: [batch, groups, states]}
  d: {shape: [groups*channels], dtype: float32, optional: true}
  z: {shape: [batch, groups*channels], optional: true}
  delta_bias: {shape: [groups*channels], dtype: float32, optional: true, domain: [0, 0.5]}
  state: {shape: [batch, groups*channels, states], dtype: float32}
outputs: {out: {}, new_state: {updates: state}}
dims: {batch: 3, groups: {usual: 2, min: 1, max: 8}, channels: 4, states: {usual: 5, min: 1, max: 257}}
draw: state_space.affordable
scenarios: {short-memory: state_space.short_memory}
attrs:
  delta_softplus: {default: false, usual: true}
dtypes: [float16, bfloat16, float32]
reduction_length: state_space.scan_terms
hidden: state_space.update_hidden
cases:
  - name: worked  # The state goes from 8 to 4 + 3.
    inputs: {x: [[3]], delta: [[1]], a: [[-0.69314718]], b: [[[1]]], c: [[[2]]], d: [1], state: [[[8]]]}
    outputs: {out: [[17.0000]], new_state: [[[7.00000]]]}
