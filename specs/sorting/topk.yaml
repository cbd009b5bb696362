op: topk
doc: The k largest or smallest elements along an axis, in order. Of tied ones, any may be indexed.
reference: sorting.topk
family: along_axis
inputs: [x]
scenarios: {half-of-them: sorting.half_of_them}
outputs: {values: {}, indices: {dtype: index}}
attrs:
  k: {required: true, values: [3, 1, 17]}
  axis: -1
  largest: true
dtypes: [integer, floating]
grad: [x]
vjp: sorting.topk_vjp
accuracy: exact
property: sorting.is_topk
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, 9, -1, 4]}
    attrs: {k: 2}
    dtypes: [float32, float64]
    outputs: {values: [9, 4], indices: [1, 3]}
  - name: invalid-k
    inputs: {x: {shape: [3, 4]}}
    attrs: {k: 5}
    raises: true
