op: softmax
doc: exp(x), normalised to sum to 1 along an axis.
reference: activations.softmax
family: along_axis
inputs: [x]
attrs: {axis: -1}
dtypes: [floating]
grad: [x]
vjp: activations.softmax_vjp
hidden: 0
hidden_grad: activations.softmax_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [0, 0, -inf]]}
    dtypes: [float32, float64]
    outputs: {out: [[0.090031, 0.244728, 0.665241], [0.5, 0.5, 0]]}
