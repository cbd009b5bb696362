op: fused_moe
doc: >-
  For each token, the weighted sum of the gated_mlp of each expert that it picks, none of them twice. An expert's gate
  matrix is the first half of the rows of its gate_up, and its up matrix the second.
reference: moe.fused_moe
family: layer
inputs:
  x: {shape: [tokens, hidden]}
  gate_up: {shape: [experts, 2*inner, hidden]}
  down: {shape: [experts, hidden, inner]}
  ids: {shape: [tokens, slots], dtype: index}
  weights: {shape: [tokens, slots], domain: [0.125, 1]}
dims: {tokens: 5, hidden: 7, inner: 3, experts: {usual: 4, min: 1, max: 129}, slots: {usual: 2, min: 1, max: 9}}
draw: moe.routed_layers
scenarios:
  same-experts: routing.same_experts
  idle-experts: routing.idle_experts
  skewed-experts: routing.skewed_experts
attrs:
  activation: {default: silu, values: [gelu_tanh]}
dtypes: [floating]
grad: [x, gate_up, down, weights]
vjp: moe.fused_moe_vjp
reduction_length: moe.fused_moe_length
hidden: moe.fused_moe_hidden
hidden_grad: moe.fused_moe_hidden_grad
cases:
  - name: worked
    inputs:
      x: [[1]]
      gate_up: [[[2], [3]], [[9], [9]], [[-1], [1]]]
      down: [[[1]], [[9]], [[4]]]
      ids: [[2, 0]]
      weights: [[0.25, 0.5]]
    dtypes: [float32, float64]
    outputs: {out: [[2.37345]]}
  - name: ordinary-top-8
    dims: {tokens: 3, hidden: 8, inner: 4, experts: 12, slots: 8}
  - name: empty-experts
    dims: {tokens: 3, hidden: 8, inner: 4, experts: 6, slots: 2}
    inputs: {ids: [[4, 1], [1, 4], [4, 2]]}
  - name: ordinary-one-expert
    dims: {tokens: 130, hidden: 2, inner: 2, experts: 3, slots: 1}
    inputs: {ids: {shape: [130, 1], fill: 1}}
