op: tanhshrink
doc: x - tanh(x).
reference: activations.tanhshrink
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: activations.tanhshrink_vjp
hidden: activations.own_size
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-1, 0, 2]}
    dtypes: [float32, float64]
    outputs: {out: [-0.2384058, 0, 1.035972]}
