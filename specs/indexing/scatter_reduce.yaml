op: scatter_reduce
doc: x with each of src combined into the element that its index names along an axis.
reference: indexing.scatter_reduce
family: indexing
generate: indexing.scatter_reduce_inputs
inputs:
  x: {shape: [rows, columns]}
  index: {dtype: index}
  src: {}
dims: {rows: 4, columns: 6, picks: 5}
draw: indexing.scattered
attrs:
  axis: {default: -1, values: [0]}
  reduce: {required: true, values: [sum, prod, mean, amax, amin]}
  include_self: true
dtypes: [integer, floating]
grad: [x, src]
vjp: indexing.scatter_reduce_vjp
variants: {undefined_extreme_of_nan: indexing.scatter_reduce_of_numbers}
reduction_length: indexing.most_collisions
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3], index: [0, 0, 2], src: [4, 5, 6]}
    attrs: {reduce: sum}
    dtypes: [float32, float64]
    outputs: {out: [10, 2, 9]}
  - name: worked-without-self
    inputs: {x: [2, 9], index: [0], src: [2]}
    attrs: {reduce: amax, include_self: false}
    dtypes: [float32, float64]
    outputs: {out: [2, 9]}
  - name: worked-nan
    inputs: {x: [nan, 1, nan, 2], index: [0, 1, 3], src: [1, nan, 5]}
    attrs: {reduce: amax}
    dtypes: [float32, float64]
    outputs: {out: [nan, nan, nan, 5]}
  - name: empty-indices
    inputs: {x: {shape: [3, 4]}, index: {shape: [3, 0]}, src: {shape: [3, 0]}}
    attrs: {reduce: sum}
  - name: long-axis-one-place
    inputs: {x: [0, 1], index: {shape: [4099], fill: 1}, src: {shape: [4099], fill: 1}}
    attrs: {reduce: sum}
    dtypes: [floating]
