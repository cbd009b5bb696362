op: dequantize_linear
doc: (q - zero_point) times scale. Scales are by tensor, axis or block.
reference: quantisers.dequantize_linear
inputs:
  q: {shape: [rows, columns]}
  scale: {dtype: float32}
  zero_point: {dtype: int32, optional: true}
outputs: {out: {dtype_attr: dtype}}
dims: {rows: 5, columns: 19}
draw: quantisers.dequantize_linear_inputs
attrs:
  dtype: {default: float32, values: [float16, bfloat16]}
  axis: {default: null, values: [0, -1]}  # None has one scale. An axis has one for each of its slices,
  block_size: {default: null, values: [4, 32]}  # or with this, one for each block along it.
dtypes: [int8, uint8, float8, float4_e2m1fn, int4, uint4]
hidden: quantisers.dequantize_linear_hidden
reduction_length: 1
cases:
  - name: worked
    inputs: {q: [[1, 7], [0, 4]], scale: [0.5, 3], zero_point: [2, 1]}
    attrs: {axis: 0}
    dtypes: [int8, uint8, int4, uint4]
    outputs: {out: [[-0.5, 2.5], [-3, 9]]}
