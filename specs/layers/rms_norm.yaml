op: rms_norm
doc: x over its root mean square on the axes from `axis` on, times a weight.
reference: normalization.rms_norm
family: layer
generate: normalization.rms_norm_inputs
inputs:
  x: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true}
dims: {batch: {usual: 2, optional: true}, rows: {usual: 3, optional: true}, hidden: 5}
draw: normalization.rms_parameters
attrs:
  axis: {default: -1, values: [1]}
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
dtypes: [floating]
grad: [x, weight]
vjp: normalization.rms_norm_vjp
hidden: 0
reduction_length: normalization.layer_norm_length
hidden_grad: normalization.rms_norm_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2, 6]]}
    dtypes: [float32]
    outputs: {out: [[0.2705008, 0.5410016, 1.623005]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 4]}, weight: {shape: [4]}}
