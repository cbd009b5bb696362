op: addmm
doc: beta·c + alpha·a @ b, for matrices or stacks of them. c broadcasts, and is not read if beta is 0.
reference: fused_products.addmm
family: layer
inputs:
  c: {shape: [batch, M, N]}
  a: {shape: [batch, M, K]}
  b: {shape: [batch, K, N]}
dims: {batch: {usual: 2, extra: true}, M: 3, K: 4, N: 5}
scenarios:
  row: fused_products.row_addend
  column: fused_products.column_addend
  unread: fused_products.unread_addend
attrs:
  alpha: {default: 1.0, values: [-0.75]}
  beta: {default: 1.0, values: [0.0, 2.5]}
dtypes: [floating]
grad: [c, a, b]
vjp: fused_products.addmm_vjp
reduction_length: fused_products.addmm_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {c: [1], a: [[1, 2], [3, 4]], b: [[5], [-6]]}
    attrs: {alpha: 2.0, beta: 3.0}
    dtypes: [float32, float64]
    outputs: {out: [[-11], [-15]]}
  - name: worked-unread
    inputs: {c: [[nan], [inf]], a: [[1, 2], [3, 4]], b: [[5], [-6]]}
    attrs: {beta: 0.0}
    outputs: {out: [[-7], [-9]]}
  - name: rank-batch
    dims: {batch: 2}
    sweep: {beta: [0.0, 2.5]}
  - name: broadcast-row
    inputs: {c: {shape: [5]}, a: {shape: [3, 4]}, b: {shape: [4, 5]}}
  - name: long-axis-depth
    dims: {M: 2, K: 4099, N: 3}
