op: all
doc: Whether every element is nonzero, over axes.
reference: reductions.all
family: reduction
inputs: [x]
attrs: {axis: null, keepdims: false}
dtypes: [all]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [[1, 0, 2], [3, 1, 1], [0, 0, 0]]}
    attrs: {axis: 1}
    dtypes: [int32, float32]
    outputs: {out: [false, true, false]}
