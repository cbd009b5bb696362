op: rnn
doc: At each step the state h becomes the activation of x @ input_weight.T + h @ state_weight.T and both biases.
reference: cells.rnn
family: indexing
inputs:
  x: {shape: [steps, batch, features]}
  input_weight: {shape: [hidden, features]}
  state_weight: {shape: [hidden, hidden]}
  bias: {shape: [2, hidden], optional: true}  # a row for each weight
  state: {shape: [batch, hidden], optional: true, domain: [-1, 1]}
outputs: [out, final_state]
dims: {steps: {usual: 4, min: 1, max: 260}, batch: 3, features: {usual: 5, min: 1}, hidden: {usual: 2, min: 1, max: 260}}
draw: cells.one_gate
dtypes: [floating]
grad: [x, input_weight, state_weight, bias, state]
vjp: cells.rnn_vjp
reduction_length: cells.gate_terms
hidden: cells.rnn_hidden
hidden_grad: cells.rnn_hidden_grad
attrs:
  activation: {default: tanh, values: [relu]}
cases:
  - name: worked
    inputs: {x: [[[1]], [[-2]], [[3]]], input_weight: [[2]], state_weight: [[0.5]], bias: [[1], [-2]], state: [[4]]}
    attrs: {activation: relu}
    outputs: {out: [[[3]], [[0]], [[5]]], final_state: [[5]]}
