op: rfftn
doc: rfft on the last of the axes, and fft on the others.
reference: fft.rfftn
family: custom
generate: fft.grids
inputs:
  x: {shape: [batch, rows, columns]}
dims: {batch: {usual: 2, optional: true}, rows: 3, columns: 6}
attrs:
  s: {default: null, values: [[4, 9]]}
  axes: {default: null, values: [[-2, -1], [2, 0]]}
  norm: {default: backward, values: [ortho, forward]}
dtypes: [float32, float64]
grad: [x]
vjp: fft.rfftn_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 0], [3, 1, 5]]}
    dtypes: [float32, float64]
    outputs: {out: [[12+0j, 0+1.732051j], [-6+0j, 0-5.196152j]]}
  - name: rank-5
    inputs: {x: {shape: [2, 3, 2, 3, 4]}}
    attrs: {axes: [0, 3, -1]}
  - name: invalid-axes
    inputs: {x: {shape: [3, 4]}}
    attrs: {axes: [0, 2]}
    raises: true
