op: moe_grouped_topk
doc: >-
  Experts are ranked by sigmoid(logits) + bias, and groups of consecutive experts by the sum of their best two. A token picks
  the best k in its kept groups, in any order. Their weights are the sigmoids without the bias, perhaps renormalised, times scale.
reference: routing.moe_grouped_topk
family: layer
inputs:
  logits: {shape: [tokens, groups*members]}
  bias: {shape: [groups*members], dtype: float32, domain: [-0.25, 0.25]}
outputs: {weights: {}, ids: {dtype: index}}
dims: {tokens: 6, members: {usual: 5, min: 2, max: 129}}
scenarios:
  tied: routing.tied_scores
  negative: routing.negative_scores
attrs:
  k: {required: true, values: [3, 1, 8]}
  groups: {required: true, values: [4, 8]}
  kept_groups: {required: true, values: [2, 1, 4]}
  renormalize: true
  scale: {default: 1.0, values: [2.5]}
dtypes: [floating]
property: routing.is_moe_grouped_topk
reduction_length: 8
hidden: 0
cases:
  - name: worked
    inputs: {logits: [[9, -9, 0, 1]], bias: [0, 0, 0.5, 0]}
    attrs: {k: 2, groups: 2, kept_groups: 1, renormalize: false, scale: 2.0}
    dtypes: [float32, float64]
    outputs: {weights: [[1, 1.462117]], ids: [[2, 3]]}
  - name: ordinary-negative-bias
    inputs: {logits: {shape: [5, 32]}, bias: {shape: [32], uniform: [-2, -1.5]}}
    attrs: {k: 4, groups: 8, kept_groups: 3}
  - {name: ties-between-groups, scenario: tied, dims: {members: 4}, attrs: {k: 4, groups: 8, kept_groups: 3}}
