op: sparsemax
doc: The nearest point to x along an axis whose elements are not negative and add up to 1.
reference: winners.sparsemax
family: along_axis
inputs: [x]
attrs: {axis: -1}
dtypes: [floating]
grad: [x]
vjp: winners.sparsemax_vjp
hidden: winners.sparsemax_hidden
hidden_grad: winners.sparsemax_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, -3, 1.5], [5, 0, 0]]}
    dtypes: [float32, float64]
    outputs: {out: [[0.25, 0, 0.75], [1, 0, 0]]}
