op: weight_only_matmul
doc: x times the transpose of (weight - zero_point) times scale. Each group along K has a scale and a zero point.
reference: quantised_products.weight_only_matmul
inputs:
  x: {shape: [M, K]}
  weight: {shape: [N, K], dtype: int32, dtype_attr: weight_dtype}
  scale: {}
  zero_point: {dtype: int32, dtype_attr: weight_dtype, optional: true}
dims: {M: 6, K: {usual: 96, multiple_of: 8}, N: 5}
draw: quantised_products.quantised_weight
attrs:
  weight_dtype: {default: int4, values: [uint4, int8, uint8]}
  group_size: {default: 32, values: [128, null]}  # None makes each row one group.
dtypes: [float16, bfloat16, float32]
grad: [x]
vjp: quantised_products.weight_only_matmul_vjp
hidden: 0
hidden_grad: 0
reduction_length: quantisers.row_length
cases:
  - name: worked
    inputs: {x: [[1, 2, 3, 4]], weight: [[7, -8, 1, 0]], scale: [[0.5, 2]], zero_point: [[0, 1]]}
    attrs: {group_size: 2}
    outputs: {out: [[-12.5]]}
  - name: several-groups
    dims: {M: 9, K: 512, N: 48}
    sweep: {group_size: [32, 128]}
