op: astype
doc: Each element in another dtype. A float is truncated to an integer, and has none outside the range.
reference: elementwise.astype
family: elementwise
inputs: [x]
view: true
outputs: {out: {dtype_attr: dtype}}
attrs:
  dtype: {required: true, values: [complex64, float32, float16, bfloat16, int64, uint8, bool]}
dtypes: [all]
grad: [x]
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1.75, 0.5, 300.9]}
    attrs: {dtype: int32}
    dtypes: [float32, float64]
    outputs: {out: [-1, 0, 300]}
