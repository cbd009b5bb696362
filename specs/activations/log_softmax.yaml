op: log_softmax
doc: The logarithm of softmax along an axis.
reference: activations.log_softmax
family: along_axis
inputs: [x]
attrs: {axis: -1}
dtypes: [floating]
grad: [x]
vjp: activations.log_softmax_vjp
hidden: 1  # the logarithm of a sum that is near 1
hidden_grad: activations.log_softmax_hidden_grad
cases:
  - name: worked
    inputs: {x: [1, 2, 3]}
    dtypes: [float32, float64]
    outputs: {out: [-2.407606, -1.407606, -0.407606]}
  - name: worked-minus-inf
    inputs: {x: [0, -100, -inf]}
    dtypes: [float32, float64]
    outputs: {out: [0, -100, -inf]}
