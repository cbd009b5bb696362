op: fftn
doc: fft over several axes.
reference: fft.fftn
family: custom
generate: fft.grids
inputs:
  x: {shape: [batch, rows, columns]}
dims: {batch: {usual: 2, optional: true}, rows: 3, columns: 6}
attrs:
  s: {default: null, values: [[4, 9]]}
  axes: {default: null, values: [[-2, -1], [2, 0]]}
  norm: {default: backward, values: [ortho, forward]}
dtypes: [complex]
grad: [x]
vjp: fft.fftn_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2j], [0, 1]]}
    dtypes: [complex]
    outputs: {out: [[2+2j, 0-2j], [0+2j, 2-2j]]}
  - name: rank-5
    inputs: {x: {shape: [2, 3, 2, 3, 4]}}
    attrs: {axes: [0, 3, -1]}
  - name: invalid-axes
    inputs: {x: {shape: [3, 4]}}
    attrs: {axes: [0, 2]}
    raises: true
