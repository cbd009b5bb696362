op: hyper_connection_mix
doc: >-
  Each token's streams, mixed by a matrix, plus its branch times a gate for each stream. The matrix is the softmax of each
  row of logits, plus eps. Its columns and rows are then divided in turn by their sums plus eps, the columns `iterations` times.
reference: fused_products.hyper_connection_mix
family: layer
inputs:
  streams: {shape: [tokens, count, hidden]}
  logits: {shape: [tokens, count, count]}
  branch: {shape: [tokens, hidden]}
  gates: {shape: [tokens, count], domain: [0.125, 2]}
dims: {tokens: 2, hidden: 5, count: {usual: 4, min: 1, max: 9}}
attrs:
  iterations: {default: 20, usual: 3, values: [20, 1]}
  eps: {default: 1e-6, values: [0.125]}
dtypes: [floating]
grad: [streams, logits, branch, gates]
vjp: fused_products.hyper_connection_mix_vjp
reduction_length: fused_products.sinkhorn_length
hidden: 0
hidden_grad: fused_products.mix_hidden_grad
cases:
  - name: worked
    inputs: {streams: [[[3], [6]]], logits: [[[0, -inf], [0, 0]]], branch: [[10]], gates: [[1, 2]]}
    attrs: {iterations: 1, eps: 0.0}
    dtypes: [float32, float64]
    outputs: {out: [[[12], [27]]]}
