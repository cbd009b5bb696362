op: exponential
doc: Draws from the exponential distribution whose mean is 1 / rate.
reference: distributions.exponential
cdf: distributions.exponential_cdf
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  rate: {default: 1.0, values: [0.25, 10.0]}
  dtype: {swept: true}
dims: {rows: {usual: 3, optional: true}, columns: {usual: 5, optional: true}}
draw: distributions.shape_from_dims
dtypes: [floating]
cases:
  - name: worked
    attrs: {shape: [3]}
    dtypes: [float32]
    outputs: {out: [0.1, 2.5, 0.7]}
