op: rms_norm
doc: x over its root mean square on the axes from `axis` on, times weight_offset + weight if there is a weight.
reference: normalization.rms_norm
family: layer
generate: normalization.rms_norm_inputs
inputs:
  x: {shape: [batch, rows, hidden]}
  weight: {shape: [hidden], optional: true, dtype_attr: weight_dtype}
dims: {batch: {usual: 2, optional: true}, rows: {usual: 3, optional: true}, hidden: 5}
draw: normalization.rms_parameters
attrs:
  axis: {default: -1, values: [1]}
  eps: {default: 1e-5, usual: 1.52587890625e-5, values: [0.25]}
  weight_offset: {default: 0.0, values: [1.0]}
  weight_dtype: {default: null, values: [float32]}  # Beside a half x. The result may have either dtype.
opt_in: [weight_offset, weight_dtype]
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
  - name: worked-offset
    inputs: {x: [[1, 7]], weight: [0, -3]}
    attrs: {weight_offset: 1.0, eps: 0.0}
    dtypes: [float32]
    outputs: {out: [[0.2, -2.8]]}
  - name: empty-batch
    inputs: {x: {shape: [0, 4]}, weight: {shape: [4]}}
