op: gru
doc: >-
  The weights give the gates r, z and n, in that order, a part from x and one from the state h. With r and z through a
  sigmoid, h becomes z·h + (1 - z)·tanh(n from x + r·n from h).
reference: cells.gru
family: indexing
inputs:
  x: {shape: [steps, batch, features]}
  input_weight: {shape: [3*hidden, features]}
  state_weight: {shape: [3*hidden, hidden]}
  bias: {shape: [2, 3*hidden], optional: true}  # a row for each weight
  state: {shape: [batch, hidden], optional: true, domain: [-1, 1]}
outputs: [out, final_state]
dims: {steps: {usual: 4, min: 1, max: 260}, batch: 3, features: {usual: 5, min: 1}, hidden: {usual: 2, min: 1, max: 260}}
draw: cells.three_gates
dtypes: [floating]
grad: [x, input_weight, state_weight, bias, state]
vjp: cells.gru_vjp
reduction_length: cells.gate_terms
hidden: cells.gru_hidden
hidden_grad: cells.gru_hidden_grad
cases:
  - name: worked  # Both gates are a half, and the candidate is tanh(-1 + (3 + 1) / 2).
    inputs: {x: [[[1]]], input_weight: [[0], [0], [-1]], state_weight: [[0], [0], [3]], bias: [[0, 0, 0], [0, 0, 1]], state: [[1]]}
    dtypes: [float32, float64]
    outputs: {out: [[[0.8807971]]], final_state: [[0.8807971]]}
