op: rotary_embedding
doc: Each pair of features turned by an angle. A pair is in both halves, or side by side.
reference: attention.rotary_embedding
family: indexing
generate: attention.rotary_inputs
inputs:
  x: {shape: [batch, heads, positions, 2*pairs]}
  cos: {shape: [batch, positions, pairs], domain: [-1, 1]}
  sin: {shape: [batch, positions, pairs], domain: [-1, 1]}
dims: {batch: 2, heads: 3, positions: 5, pairs: 2}
attrs:
  interleaved: false
dtypes: [floating]
grad: [x]
reduction_length: 2
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[[[1, 2, 3, 4]]]], cos: [[[0, 1]]], sin: [[[1, 0]]]}
    dtypes: [float32, float64]
    outputs: {out: [[[[-3, 2, 1, 4]]]]}
