op: isclose
doc: Whether abs(x1 - x2) is at most atol + rtol·abs(x2).
reference: elementwise.isclose
family: elementwise
inputs: [x1, x2]
attrs:
  rtol: {default: 1e-5, values: [0.25]}
  atol: {default: 1e-8, values: [1.0]}
  equal_nan: false
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [1, 1, inf, nan], x2: [1.000001, 1.1, inf, nan]}
    dtypes: [float32, float64]
    outputs: {out: [true, false, true, false]}
  - name: worked-asymmetric
    inputs: {x1: [4, 3], x2: [3, 4]}
    attrs: {rtol: 0.3}
    dtypes: [float32, float64]
    outputs: {out: [false, true]}
