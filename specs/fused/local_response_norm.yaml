op: local_response_norm
doc: x over (bias + alpha·m) to the power beta, where m is the mean square over an odd window of channels, padded with zeros.
reference: fused_norms.local_response_norm
family: layer
inputs:
  x: {shape: [batch, channels, height, width]}
dims: {batch: 2, channels: 6, height: 2, width: 3}
attrs:
  size: {required: true, values: [3, 5, 1]}
  alpha: {default: 1e-4, usual: 0.5}
  beta: {default: 0.75, values: [0.5]}
  bias: {default: 1.0, values: [2.0]}
dtypes: [floating]
grad: [x]
vjp: fused_norms.local_response_norm_vjp
reduction_length: fused_norms.response_length
hidden: 0
hidden_grad: fused_norms.response_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[[2]], [[2]], [[4]]]]}
    attrs: {size: 3, alpha: 3.0, beta: 0.5}
    dtypes: [float32, float64]
    outputs: {out: [[[[0.6666667]], [[0.4]], [[0.8728716]]]]}
