op: cdist
doc: The p-norm of the difference between each row of x1 and each row of x2. Batches broadcast.
reference: distances.cdist
family: layer
inputs:
  x1: {shape: [batch, M, features]}
  x2: {shape: [batch, N, features]}
dims: {batch: {usual: 2, extra: true}, M: 3, N: 4, features: 5}
draw: distances.affordable
scenarios: {clustered: distances.two_clusters}
attrs:
  p: {default: 2, values: [1, inf, 3, 0]}
dtypes: [floating]
grad: [x1, x2]
vjp: distances.cdist_vjp
reduction_length: distances.features
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [[0, 0], [3, 4]], x2: [[3, 4], [-5, 12], [3, 0]]}
    dtypes: [float32, float64]
    outputs: {out: [[5, 13, 3], [0, 11.313708, 4]]}
  - name: broadcast
    inputs: {x1: {shape: [2, 1, 3, 4]}, x2: {shape: [3, 5, 4]}}
