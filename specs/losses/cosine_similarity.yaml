op: cosine_similarity
doc: The cosine of the angle between two vectors along an axis, and 0 beside a zero vector.
reference: losses.cosine_similarity
family: reduction
inputs: [x1, x2]
attrs:
  axis: 1
  eps: {default: 1e-8, values: [0.0009765625]}
dtypes: [floating]
grad: [x1, x2]
vjp: losses.cosine_similarity_vjp
hidden: 0
hidden_grad: losses.cosine_hidden_grad
cases:
  - name: worked
    inputs: {x1: [[3, 4], [0, 0]], x2: [[4, 3], [1, 1]]}
    dtypes: [float32, float64]
    outputs: {out: [0.96, 0]}
  - name: broadcast
    inputs: {x1: {shape: [3, 5]}, x2: {shape: [1, 5]}}
