op: fused_add_norm
doc: Adds x into the residual stream, in place, and gives the stream's RMS norm.
reference: ./fused_add_norm.py:fused_add_norm
family: layer
inputs:
  x: {shape: [rows, hidden]}
  residual: {shape: [rows, hidden]}
  weight: {shape: [hidden]}
outputs:
  out: {}
  total: {updates: residual}
attrs: {eps: 1e-6}
dtypes: [bfloat16, float16, float32]
cases:
  - name: worked
    inputs: {x: [[1, 3]], residual: [[0, 4]], weight: [1, 2]}
    dtypes: [float32]
    outputs: {out: [[0.2, 2.8]], total: [[1, 7]]}
