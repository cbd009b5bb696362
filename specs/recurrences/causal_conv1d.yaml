op: causal_conv1d
doc: >-
  Each channel correlated with its own weights, the last of which meets the current step. The state holds the taps - 1
  steps before x, or else zeros, and the final state as many at its end.
reference: state_space.causal_conv1d
family: layer
inputs:
  x: {shape: [batch, channels, steps]}
  weight: {shape: [channels, taps]}
  bias: {shape: [channels], optional: true}
  state: {optional: true}
outputs: [out, final_state]
dims: {batch: 2, channels: 5, steps: 7, taps: {usual: 4, min: 1, max: 8}}
draw: state_space.history
attrs:
  activation: {default: null, values: [silu]}
dtypes: [floating]
grad: [x, weight, bias, state]
vjp: state_space.causal_conv1d_vjp
reduction_length: state_space.taps
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[3, 4]]], weight: [[1, -2, 10]], bias: [0.5], state: [[[1, 2]]]}
    outputs: {out: [[[27.5, 36.5]]], final_state: [[[3, 4]]]}
  - name: worked-shorter-than-state
    inputs: {x: [[[3]]], weight: [[7, 5, 1, 2]]}
    outputs: {out: [[[6]]], final_state: [[[0, 0, 3]]]}
