op: signbit
doc: Whether the sign bit is set, as it is for -0.0.
reference: elementwise.signbit
family: elementwise
inputs: [x]
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [-2, -0.0, 0.0, inf]}
    dtypes: [float32, float64]
    outputs: {out: [true, true, false, false]}
