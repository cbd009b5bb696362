op: embedding
doc: The rows of the weight at the indices.
reference: indexing.embedding
family: indexing
generate: indexing.embedding_inputs
inputs:
  indices: {shape: [batch, tokens], dtype: index, below: vocabulary}
  weight: {shape: [vocabulary, hidden]}
dims: {batch: {usual: 2, optional: true}}
dtypes: [floating]
grad: [weight]
vjp: indexing.embedding_vjp
accuracy: exact
reduction_length: indexing.most_lookups
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {indices: [1, 1, 0], weight: [[1, 2], [3, 4]]}
    dtypes: [float32, float64]
    outputs: {out: [[3, 4], [3, 4], [1, 2]]}
  - name: zero-dim
    inputs: {indices: 1, weight: {shape: [3, 4]}}
  - name: empty-indices
    inputs: {indices: [], weight: {shape: [3, 4]}}
  - name: long-axis-one-row
    inputs: {indices: {shape: [4099], fill: 1}, weight: {shape: [2, 3]}}
