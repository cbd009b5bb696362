op: grouped_matmul
doc: Consecutive groups of rows, each times its own matrix. The sizes add up to the rows, and any may be 0.
reference: moe.grouped_matmul
family: layer
inputs:
  x: {shape: [rows, K]}
  weight: {shape: [groups, K, N]}
  group_sizes: {shape: [groups], dtype: index}
dims: {rows: 7, K: 6, N: 5, groups: {usual: 3, min: 1, max: 257}}
draw: moe.uneven_groups
scenarios:
  empty-groups: moe.empty_groups
  one-group: moe.one_group
  whole-tiles: moe.whole_tiles
  off-the-tiles: moe.off_the_tiles
dtypes: [floating]
grad: [x, weight]
vjp: moe.grouped_matmul_vjp
reduction_length: linalg.last_extent
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2], [3, 4], [5, 6]], weight: [[[1], [1]], [[7], [7]], [[2], [-1]]], group_sizes: [1, 0, 2]}
    dtypes: [float32, float64]
    outputs: {out: [[3], [2], [4]]}
  - name: empty-groups
    dims: {rows: 9, K: 8, N: 8, groups: 6}
    inputs: {group_sizes: [0, 4, 0, 0, 5, 0]}
  - name: ordinary-off-the-tiles
    dims: {rows: 256, K: 16, N: 8, groups: 5}
    inputs: {group_sizes: [17, 46, 1, 65, 127]}
  - {name: one-group, scenario: one-group, dims: {rows: 33, K: 8, N: 8}}
