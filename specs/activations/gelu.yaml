op: gelu
doc: x times the normal distribution function, or its approximation by tanh.
reference: activations.gelu
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.gelu_vjp
accuracy: conditioned
attrs:
  approximate: {default: none, values: [none, tanh]}
hidden: activations.gelu_hidden
hidden_grad: activations.gelu_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-0.158655, 0, 1.9545]}
  - name: worked-tanh
    inputs: {x: [-1, 0, 2]}
    attrs: {approximate: tanh}
    dtypes: [float32, float64]
    outputs: {out: [-0.158808, 0, 1.954598]}
