op: lstm
doc: >-
  The weights give the gates i, f, g and o, in that order, from x and the state. With all but g through a sigmoid, the cell
  becomes f·cell + i·tanh(g), and the state o·tanh(cell).
reference: cells.lstm
family: indexing
inputs:
  x: {shape: [steps, batch, features]}
  input_weight: {shape: [4*hidden, features]}
  state_weight: {shape: [4*hidden, hidden]}
  bias: {shape: [2, 4*hidden], optional: true}  # a row for each weight
  state: {shape: [batch, hidden], optional: true, domain: [-1, 1]}
  cell: {shape: [batch, hidden], optional: true}
outputs: [out, final_state, final_cell]
dims: {steps: {usual: 4, min: 1, max: 260}, batch: 3, features: {usual: 5, min: 1}, hidden: {usual: 2, min: 1, max: 260}}
draw: cells.four_gates
dtypes: [floating]
grad: [x, input_weight, state_weight, bias, state, cell]
vjp: cells.lstm_vjp
reduction_length: cells.gate_terms
hidden: cells.lstm_hidden
hidden_grad: cells.lstm_hidden_grad
cases:
  - name: worked  # i is 0, f is 1 and o is a half, to these digits.
    inputs: {x: [[[1]]], input_weight: [[-30], [30], [2], [0]], state_weight: [[0], [0], [0], [0]], cell: [[1]]}
    dtypes: [float32, float64]
    outputs: {out: [[[0.3807971]]], final_state: [[0.3807971]], final_cell: [[1.000000]]}
