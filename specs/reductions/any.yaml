op: any
doc: Whether some element is nonzero, over axes.
reference: reductions.any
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
    outputs: {out: [true, true, false]}
  - name: worked-cancelling
    inputs: {x: [1, -1]}
    dtypes: [int32]
    outputs: {out: true}
