op: nan_to_num
doc: NaN and the infinities replaced, by default with 0 and the ends of the finite range.
reference: elementwise.nan_to_num
family: elementwise
inputs: [x]
attrs:
  nan: {default: 0.0, values: [1.5]}
  posinf: {default: null, values: [8.0]}
  neginf: {default: null, values: [-0.5]}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.nan_to_num_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [nan, inf, -inf, 2]}
    dtypes: [float16]
    outputs: {out: [0, 65504, -65504, 2]}
  - name: worked-to-infinity
    inputs: {x: [nan, inf]}
    attrs: {nan: inf}
    dtypes: [float16]
    outputs: {out: [inf, 65504]}
  - name: worked-replacements-are-final
    inputs: {x: [nan, inf]}
    attrs: {nan: inf, posinf: 1.0}
    dtypes: [float32, float64]
    outputs: {out: [inf, 1]}
  - name: worked-float64
    inputs: {x: [inf, -inf]}
    dtypes: [float64]
    outputs: {out: [1.7976931348623157e+308, -1.7976931348623157e+308]}
