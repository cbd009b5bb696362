op: xlogy
doc: x1·log(x2), and 0 where x1 is 0 unless x2 is NaN.
reference: special.xlogy
family: elementwise
inputs: {x1: {}, x2: {domain: [0, inf]}}
dtypes: [floating]
grad: [x1, x2]
vjp: special.xlogy_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [2, 0, 0, 1], x2: [3, 0, nan, 0]}
    dtypes: [float32, float64]
    outputs: {out: [2.197225, 0, nan, -inf]}
