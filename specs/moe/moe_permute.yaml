op: moe_permute
doc: >-
  A copy of each token for each expert that it picks, sorted by expert and in any order within one. Also the row that each
  slot went to, and the number of rows of each expert.
reference: moe.moe_permute
family: indexing
inputs:
  x: {shape: [tokens, hidden]}
  ids: {shape: [tokens, slots], dtype: index}
outputs: {rows: {}, places: {dtype: index}, group_sizes: {dtype: index}}
dims: {tokens: 5, hidden: 4, slots: {usual: 2, min: 1, max: 9}}
draw: routing.any_experts
scenarios:
  same-experts: routing.same_experts
  idle-experts: routing.idle_experts
  skewed-experts: routing.skewed_experts
attrs:
  num_experts: {required: true, values: [9, 2, 257]}
dtypes: [floating]
grad: [x]
accuracy: exact
vjp: moe.moe_permute_vjp
property: moe.is_moe_permute
cotangent: moe.permuted_cotangent
reduction_length: moe.slots_of_a_token
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2], [3, 4]], ids: [[3, 0], [0, 1]]}
    attrs: {num_experts: 4}
    dtypes: [float32, float64]
    outputs: {rows: [[1, 2], [3, 4], [3, 4], [1, 2]], places: [[3, 0], [1, 2]], group_sizes: [2, 1, 0, 1]}
  - {name: same-experts, scenario: same-experts, dims: {tokens: 33}, attrs: {num_experts: 9}}
  - {name: idle-experts, scenario: idle-experts, dims: {tokens: 9}, attrs: {num_experts: 9}}
