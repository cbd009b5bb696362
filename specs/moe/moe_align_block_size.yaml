op: moe_align_block_size
doc: >-
  The flat positions of the ids, sorted by expert and in any order within one. Each expert's are padded to whole blocks with
  the number of ids. Also the expert of each block. Both end with the last block in use.
reference: routing.moe_align_block_size
family: custom
inputs:
  ids: {shape: [tokens, slots]}
outputs: [positions, block_experts]
dims: {tokens: 7, slots: {usual: 2, min: 1, max: 9}}
draw: routing.any_experts
scenarios:
  same-experts: routing.same_experts
  idle-experts: routing.idle_experts
  skewed-experts: routing.skewed_experts
attrs:
  num_experts: {required: true, values: [20, 2, 257]}
  block_size: {required: true, values: [4, 16, 128]}
dtypes: [int32, int64]
accuracy: exact
property: routing.is_moe_align_block_size
cases:
  - name: worked
    inputs: {ids: [[3, 0], [0, 1], [0, 3]]}
    attrs: {num_experts: 4, block_size: 2}
    outputs: {positions: [1, 2, 4, 6, 3, 6, 0, 5], block_experts: [0, 0, 1, 3]}
  - {name: same-experts, scenario: same-experts, dims: {tokens: 33}, attrs: {num_experts: 9, block_size: 16}}
  - {name: idle-experts, scenario: idle-experts, dims: {tokens: 9}, attrs: {num_experts: 9, block_size: 16}}
