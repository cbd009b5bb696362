op: matmul_integer
doc: (a - zero_a) @ (b - zero_b), exactly, in int32.
reference: quantised_products.matmul_integer
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
  zero_a: {optional: true}
  zero_b: {optional: true}
outputs: {out: {dtype: int32}}
dims: {M: 6, K: {usual: 19, max: 32768}, N: 5}  # No longer sum is sure to fit.
draw: quantised_products.matmul_integer_inputs
dtypes: [int8, uint8]
accuracy: exact
cases:
  - name: worked
    inputs: {a: [[127, 127], [3, 4]], b: [[127], [126]], zero_a: 1, zero_b: 2}
    outputs: {out: [[31374], [622]]}
