op: truncated_normal
doc: Draws from a normal distribution, given that they lie from low to high. The limits are values, not deviations.
reference: distributions.truncated_normal
cdf: distributions.truncated_normal_cdf
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  mean: {default: 0.0, values: [1.0]}
  std: {default: 1.0, values: [0.02, 4.0]}
  low: {default: -2.0, values: [0.0]}
  high: {default: 2.0, values: [0.5]}
  dtype: {swept: true}
dims: {rows: {usual: 3, optional: true}, columns: {usual: 5, optional: true}}
draw: distributions.shape_from_dims
dtypes: [floating]
cases:
  - name: worked
    attrs: {shape: [3], low: 0.0}
    dtypes: [float32]
    outputs: {out: [0.25, 1.75, 0.5]}
