op: quantize_linear
doc: round(x / scale) + zero_point, saturated, with ties to even. Scales are by tensor, axis or block.
reference: quantisers.quantize_linear
inputs:
  x: {shape: [rows, columns]}
  scale: {dtype: float32}
  zero_point: {dtype: int32, optional: true}
outputs: {out: {dtype_attr: dtype}}
dims: {rows: 5, columns: 19}
draw: quantisers.quantize_linear_parameters
scenarios: {ties: quantisers.quantize_linear_ties}
attrs:
  dtype: {default: int8, values: [uint8, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz,
    float4_e2m1fn, int4, uint4]}
  axis: {default: null, values: [0, -1]}  # None has one scale. An axis has one for each of its slices,
  block_size: {default: null, values: [4, 32]}  # or with this, one for each block along it.
  saturate: true
dtypes: [float16, bfloat16, float32]
variants: {zero_point_before_rounding: quantisers.quantize_shifted}
cases:
  - name: worked
    inputs: {x: [[0.25, 0.75, -100, 100]], scale: 0.5, zero_point: 3}
    outputs: {out: [[3, 5, -128, 127]]}
  - name: worked-blocks
    inputs: {x: [[1, 2, 3, 4, 5]], scale: [[0.5, 0.25]]}
    attrs: {axis: -1, block_size: 4}
    outputs: {out: [[2, 4, 6, 8, 20]]}
