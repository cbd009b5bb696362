op: scaled_mm
doc: (a @ b) times scale_a times scale_b, plus a bias. The scales are numbers, or `per_row` of a and column of b.
reference: quantised_products.scaled_mm
inputs:
  a: {shape: [M, K]}
  b: {shape: [K, N]}
  scale_a: {dtype: float32}
  scale_b: {dtype: float32}
  bias: {shape: [N], dtype: float32, dtype_attr: dtype, optional: true}
outputs: {out: {dtype_attr: dtype}}
dims: {M: 6, K: 19, N: 5}
draw: quantised_products.scaled_mm_inputs
attrs:
  per_row: false
  dtype: {default: bfloat16, values: [float32, float16]}
dtypes: [int8, float8]
hidden: 0
reduction_length: quantisers.row_length
cases:
  - name: worked
    inputs: {a: [[1, 2], [3, 4]], b: [[5], [-6]], scale_a: [[0.5], [2]], scale_b: [[0.25]], bias: [1]}
    attrs: {per_row: true}
    outputs: {out: [[0.125], [-3.5]]}
