op: logit
doc: log(x / (1 - x)), with x first brought to at least eps from 0 and 1.
reference: special.logit
family: elementwise
inputs: {x: {domain: [0, 1]}}
attrs:
  eps: {default: null, values: [0.125]}
dtypes: [floating]
grad: [x]
vjp: special.logit_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 0.25, 0.5, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-inf, -1.098612, 0, nan]}
  - name: worked-small-eps  # 1 - eps is exact in float32, and rounds to 1 in the half types
    inputs: {x: [0, 0.5, 1]}
    attrs: {eps: 0.0001220703125}
    outputs: {out: [-9.010791, 0, 9.010791]}
