op: clip
doc: Each element brought within the bounds. NaN stays NaN.
reference: elementwise.clip
family: elementwise
inputs: [x]
attrs:
  min: {default: null, usual: 1, values: [null, 0]}
  max: {default: null, usual: 2, values: [null, 1]}
dtypes: [integer, floating]
grad: [x]
vjp: elementwise.clip_vjp
accuracy: exact
variants: {finite_open_bounds: elementwise.clip_within_finite}
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 0.25, 3, nan]}
    attrs: {min: -0.5, max: 1.5}
    dtypes: [float32, float64]
    outputs: {out: [-0.5, 0.25, 1.5, nan]}
  - name: ordinary-precise-bounds
    inputs: {x: {shape: [5, 67]}}
    attrs: {min: -0.1, max: 0.7}
    dtypes: [float64]
  - name: integer-edge-bounds-past-float32
    inputs: {x: [-1073741824, 5, 1073741824]}
    attrs: {min: -16777217, max: 16777217}
    dtypes: [int32, int64]
    outputs: {out: [-16777217, 5, 16777217]}
  - name: integer-edge-bounds-past-float64
    inputs: {x: [5, 4611686018427387904]}
    attrs: {min: 0, max: 9007199254740993}
    dtypes: [int64]
    outputs: {out: [5, 9007199254740993]}
