op: mx_quantize
doc: >-
  Blocks of 32 under a power-of-two scale, saturated. `floor` puts a block's peak in the dtype's top binade, as the
  OCP standard does, and `ceil` takes the least scale under which nothing saturates.
reference: quantisers.mx_quantize
inputs: {x: {shape: [rows, columns]}}
outputs: {out: {dtype_attr: dtype}, scale: {dtype: float8_e8m0fnu}}
dims: {rows: 3, columns: {usual: 96, multiple_of: 32}}
draw: quantisers.uneven_blocks
scenarios: {ties: quantisers.mx_ties}
attrs:
  dtype: {default: float8_e4m3fn, values: [float8_e5m2, float4_e2m1fn]}
  scale_rounding: {default: floor, values: [ceil]}
dtypes: [float16, bfloat16, float32]
cases:
  - name: worked
    inputs: {x: [[15.5, 1.0625, -3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
      0, 0, 0, 0, 0, 0, 0, 0, 0]]}
    outputs:
      out: [[448, 32, -96, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 0, 0, 0, 0, 0, 0]]
      scale: [[0.03125]]
