op: gather_matmul
doc: For each token and each of its slots, the token times the matrix that the slot's id picks, plus that one's bias.
reference: moe.gather_matmul
family: layer
inputs:
  x: {shape: [tokens, K]}
  weight: {shape: [experts, K, N]}
  ids: {shape: [tokens, slots], dtype: index, below: experts}
  bias: {shape: [experts, N], optional: true}
dims: {tokens: 6, K: 7, N: 5, experts: {usual: 4, min: 1, max: 257}, slots: {usual: 2, max: 17}}
scenarios:
  same-experts: routing.same_experts
  idle-experts: routing.idle_experts
  skewed-experts: routing.skewed_experts
  unread-experts: moe.unread_experts
dtypes: [floating]
grad: [x, weight, bias]
vjp: moe.gather_matmul_vjp
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2], [3, 4]], weight: [[[1], [1]], [[2], [-1]]], ids: [[1, 0], [1, 1]], bias: [[10], [20]]}
    dtypes: [float32, float64]
    outputs: {out: [[[20], [13]], [[22], [22]]]}
  - {name: same-experts, scenario: same-experts, dims: {tokens: 33}}
  - {name: idle-experts, scenario: idle-experts, dims: {tokens: 9}}
