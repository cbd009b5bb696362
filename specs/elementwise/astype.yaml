op: astype
doc: >-
  Each element in another dtype. A float is truncated to an integer, and has none outside the range.
  With `saturate`, a quantised dtype gives the nearest end of its range there.
reference: elementwise.astype
family: elementwise
inputs: [x]
view: true
outputs: {out: {dtype_attr: dtype}}
attrs:
  dtype:
    required: true
    values: [complex64, float32, float16, bfloat16, int64, uint8, bool, float8_e4m3fn, float8_e5m2,
      float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn, int4, uint4]
  saturate: false
opt_in: [saturate]
dtypes: [all, float8, float8_e8m0fnu, float4_e2m1fn, int4, uint4]
grad: [x]
vjp: elementwise.astype_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1.75, 0.5, 300.9]}
    attrs: {dtype: int32}
    dtypes: [float32, float64]
    outputs: {out: [-1, 0, 300]}
  - name: worked-saturated
    inputs: {x: [1.125, 500, -1000, inf]}
    attrs: {dtype: float8_e4m3fn, saturate: true}
    dtypes: [float32, float64]
    outputs: {out: [1.125, 448, -448, 448]}
