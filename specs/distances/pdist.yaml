op: pdist
doc: The p-norm of the difference between rows i and j of x, for each i below j, in row order.
reference: distances.pdist
family: layer
inputs:
  x: {shape: [points, features]}
dims: {points: {usual: 4, max: 513}, features: 5}
draw: distances.affordable
scenarios: {clustered: distances.one_cluster}
attrs:
  p: {default: 2, values: [1, inf, 3, 0]}
dtypes: [floating]
grad: [x]
vjp: distances.pdist_vjp
reduction_length: distances.features
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[0, 0], [3, 4], [3, 0], [0, 0]]}
    outputs: {out: [5, 3, 0, 4, 5, 3]}
