op: linear_recurrence
doc: The state after each step, which takes it to a·state + b. It starts from `state`, or else from zero.
reference: state_space.linear_recurrence
family: indexing
inputs:
  a: {shape: [batch, steps, channels], domain: [-1, 1]}
  b: {shape: [batch, steps, channels]}
  state: {shape: [batch, channels], optional: true}
dims: {batch: 2, steps: {usual: 6, max: 4097}, channels: 5}
draw: state_space.affordable
scenarios: {long-memory: state_space.slow_decay, resets: state_space.resets}
dtypes: [floating]
grad: [a, b, state]
vjp: state_space.linear_recurrence_vjp
reduction_length: state_space.steps
hidden: state_space.recurrence_hidden
hidden_grad: 0
cases:
  - name: worked
    inputs: {a: [[[0.5], [-1], [0]]], b: [[[1], [2], [3]]], state: [[8]]}
    outputs: {out: [[[5], [-3], [3]]]}
