op: hardmax
doc: 1 at the first largest element along an axis, and 0 elsewhere.
reference: winners.hardmax
family: along_axis
inputs: [x]
attrs: {axis: -1}
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [[1, 3, 3], [-1, -2, -3]]}
    dtypes: [float32, float64]
    outputs: {out: [[0, 1, 0], [1, 0, 0]]}
