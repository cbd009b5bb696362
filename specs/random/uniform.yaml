op: uniform
doc: Numbers spread evenly from low to high. With the defaults none is 1, and otherwise rounding may reach a limit.
reference: distributions.uniform
cdf: distributions.uniform_cdf
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  low: {default: 0.0, values: [-3.0]}
  high: {default: 1.0, values: [0.3, 100.0]}
  dtype: {swept: true}
dims: {rows: {usual: 3, optional: true}, columns: {usual: 5, optional: true}}
draw: distributions.shape_from_dims
dtypes: [floating]
cases:
  - name: worked
    attrs: {shape: [3], low: 2.0, high: 4.0}
    dtypes: [float32]
    outputs: {out: [2, 3.75, 2.5]}
