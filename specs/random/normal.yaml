op: normal
doc: Draws from the normal distribution with this mean and standard deviation.
reference: distributions.normal
cdf: distributions.normal_cdf
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  mean: {default: 0.0, values: [-3.0]}
  std: {default: 1.0, values: [0.02, 4.0]}
  dtype: {swept: true}
dims: {rows: {usual: 3, optional: true}, columns: {usual: 5, optional: true}}
draw: distributions.shape_from_dims
dtypes: [floating]
cases:
  - name: worked
    attrs: {shape: [3], mean: 10.0}
    dtypes: [float32]
    outputs: {out: [9.5, 11.25, 10]}
