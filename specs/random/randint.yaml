op: randint
doc: Whole numbers from low up to but not including high, all equally likely.
reference: distributions.randint
cdf: distributions.randint_cdf
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  low: {default: 0, values: [-5, 3]}
  # 32 random bits modulo the third make its lower values half again as likely as the others.
  high: {required: true, values: [10, 100, 1500000000, 1099511627777]}
  dtype: {swept: true}
dims: {rows: {usual: 3, optional: true}, columns: {usual: 5, optional: true}}
draw: distributions.shape_from_dims
dtypes: [integer]
cases:
  - name: worked
    attrs: {shape: [4], low: 1, high: 7}
    dtypes: [int64]
    outputs: {out: [6, 1, 3, 3]}
