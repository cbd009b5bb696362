op: moe_topk_softmax
doc: >-
  The k largest of each token's softmax probabilities, largest first, and their experts. Renormalised, they add up to 1.
  Of tied experts, any may be picked.
reference: routing.moe_topk_softmax
family: layer
inputs:
  logits: {shape: [tokens, experts]}
outputs: {weights: {}, ids: {dtype: index}}
dims: {tokens: 6, experts: {usual: 9, min: 1, max: 1025}}
scenarios:
  tied: routing.tied_logits
  equal: routing.equal_logits
  lone-expert: routing.lone_logit
attrs:
  k: {required: true, values: [2, 1, 8]}
  renormalize: false
dtypes: [floating]
grad: [logits]
vjp: routing.moe_topk_softmax_vjp
property: routing.is_moe_topk_softmax
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: routing.topk_softmax_hidden_grad
cases:
  - name: worked
    inputs: {logits: [[1, 3, 2]]}
    attrs: {k: 2}
    dtypes: [float32, float64]
    outputs: {weights: [[0.665241, 0.2447285]], ids: [[1, 2]]}
  - name: worked-renormalized
    inputs: {logits: [[1, 3, 2]]}
    attrs: {k: 2, renormalize: true}
    dtypes: [float32, float64]
    outputs: {weights: [[0.7310586, 0.2689414]], ids: [[1, 2]]}
  - name: invalid-k
    inputs: {logits: {shape: [3, 4]}}
    attrs: {k: 5}
    raises: true
  - name: magnitude-lone-expert
    inputs: {logits: [[200, 1, 0, -1], [1, 0, -1, 200]]}
    attrs: {k: 3}
  - {name: ties-all-equal, scenario: equal, dims: {experts: 16}, attrs: {k: 4}}
