op: kthvalue
doc: The k-th smallest element along an axis, counting from 1. Of tied ones, any may be indexed.
reference: sorting.kthvalue
family: along_axis
inputs: [x]
scenarios: {half-of-them: sorting.half_of_them}
outputs: {values: {}, indices: {dtype: index}}
attrs:
  k: {required: true, values: [3, 1, 17]}
  axis: -1
  keepdims: false
dtypes: [integer, floating]
grad: [x]
vjp: sorting.kthvalue_vjp
accuracy: exact
property: sorting.is_kthvalue
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, 9, -1, 4]}
    attrs: {k: 2}
    dtypes: [float32, float64]
    outputs: {values: 3, indices: 0}
  - name: invalid-k
    inputs: {x: {shape: [3, 4]}}
    attrs: {k: 5}
    raises: true
