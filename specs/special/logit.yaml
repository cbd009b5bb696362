op: logit
doc: log(x / (1 - x)), with x first brought to at least eps from 0 and 1.
reference: special.logit
family: elementwise
inputs: {x: {domain: [0, 1]}}
attrs:
  eps: {default: null, values: [0.125]}
dtypes: [floating]
grad: [x]
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 0.25, 0.5, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, -1.098612, 0, nan]}
