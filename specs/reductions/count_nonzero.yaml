op: count_nonzero
doc: The number of nonzero elements over axes. NaN is nonzero.
reference: reductions.count_nonzero
family: reduction
inputs: [x]
outputs: {out: {dtype: index}}
attrs: {axis: null, keepdims: false}
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [[1, 0, 2], [3, 1, 1], [0, 0, 0]]}
    attrs: {axis: 1}
    dtypes: [int32, float32]
    outputs: {out: [2, 3, 0]}
