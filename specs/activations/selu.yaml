op: selu
doc: elu, with the alpha and the scale that keep a variance of 1.
reference: activations.selu
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.selu_vjp
hidden: activations.elu_hidden
hidden_grad: 2
cases:
  - name: worked
    inputs: {x: [-inf, -1, 0, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-1.758099, -1.111331, 0, 2.101402]}
