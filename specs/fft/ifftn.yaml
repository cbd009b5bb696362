op: ifftn
doc: The inverse of fftn.
reference: fft.ifftn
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
vjp: fft.ifftn_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2j], [0, 1]]}
    dtypes: [complex]
    outputs: {out: [[0.5+0.5j, 0-0.5j], [0+0.5j, 0.5-0.5j]]}
  - name: rank-5
    inputs: {x: {shape: [2, 3, 2, 3, 4]}}
    attrs: {axes: [0, 3, -1]}
  - name: invalid-axes
    inputs: {x: {shape: [3, 4]}}
    attrs: {axes: [0, 2]}
    raises: true
