op: copy
doc: The elements of x in other memory, which may be a strided `out` buffer, and with `dtype` converted as by astype.
reference: views.copy
family: rearrange
inputs: [x]
view: false
outputs: {out: {dtype_attr: dtype}}
attrs:
  dtype: {default: null, values: [float32, float16, bfloat16, int32]}
dtypes: [all]
grad: [x]
vjp: elementwise.astype_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[-1.75, 0.5], [2, 300.75]]}
    attrs: {dtype: int32}
    dtypes: [float32, float64]
    outputs: {out: [[-1, 0], [2, 300]]}
