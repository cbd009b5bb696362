op: hardtanh
doc: x brought within two bounds.
reference: activations.hardtanh
family: elementwise
inputs: [x]
attrs:
  min_val: {default: -1.0, values: [-2.5]}
  max_val: {default: 1.0, values: [0.5]}
dtypes: [floating]
grad: [x]
vjp: activations.hardtanh_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 0.5, 7, nan]}
    dtypes: [float32, float64]
    outputs: {out: [-1, 0.5, 1, nan]}
