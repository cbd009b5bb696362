op: diff
doc: The n-th differences of neighbours along an axis.
reference: scans.diff
family: along_axis
inputs: {x: {}, prepend: {optional: true}, append: {optional: true}}
attrs:
  axis: -1
  n: {default: 1, values: [2]}
dtypes: [integer, floating, complex]
grad: [x, prepend, append]
vjp: scans.diff_vjp
reduction_length: 3
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 4, 9], prepend: [0]}
    dtypes: [float32, float64]
    outputs: {out: [1, 3, 5]}
  - name: ordinary-both-ends
    inputs: {x: {shape: [3, 5]}, prepend: {shape: [3, 1]}, append: {shape: [3, 2]}}
    attrs: {n: 2}
  - name: special-values-at-the-ends
    inputs: {x: {shape: [4, 3]}, prepend: [[nan], [inf], [-inf], [0]], append: [[0], [-inf], [nan], [inf]]}
    dtypes: [floating]
  - name: integer-edge-at-the-ends
    inputs: {x: [3, 4], prepend: [-9007199254740993], append: [9007199254740995]}
    dtypes: [int64]
