op: qlinear_matmul
doc: The product of two quantised matrices, quantised again under scale_out and zero_out.
reference: quantised_products.qlinear_matmul
inputs:
  a: {shape: [M, K]}
  scale_a: {dtype: float32}
  zero_a: {}
  b: {shape: [K, N]}
  scale_b: {dtype: float32}
  zero_b: {}
  scale_out: {dtype: float32}
  zero_out: {}
dims: {M: 6, K: {usual: 19, max: 32768}, N: 5}  # No longer sum is sure to fit int32.
draw: quantised_products.qlinear_matmul_inputs
dtypes: [int8, uint8]
cases:
  - name: worked
    inputs: {a: [[3, 5], [1, 2]], scale_a: 0.5, zero_a: 1, b: [[4], [5]], scale_b: 0.25, zero_b: 0, scale_out: 0.5,
      zero_out: 10}
    outputs: {out: [[17], [11]]}
