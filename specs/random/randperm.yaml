op: randperm
doc: The numbers from 0 to n - 1 in a random order, with every order equally likely.
reference: distributions.randperm
cdf: distributions.randperm_cdf
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  n: {required: true, values: [5]}
  dtype: {swept: true}
dims: {length: 5}
draw: distributions.length_from_dims
dtypes: [int32, int64]
cases:
  - name: worked
    attrs: {n: 4}
    outputs: {out: [2, 0, 3, 1]}
  # A shuffle whose index is off by one misses only a small share of a long array's orders.
  - {name: short, sweep: {n: [2, 3]}}
