op: hardshrink
doc: x, or 0 where its magnitude is at most lambd.
reference: activations.hardshrink
family: elementwise
inputs: [x]
attrs:
  lambd: {default: 0.5, values: [1.5]}
dtypes: [floating]
grad: [x]
vjp: activations.shrink_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
variants: {shrinks_nan_to_zero: activations.hardshrink_or_zero}
cases:
  - name: worked
    inputs: {x: [-2, 0.5, 1, inf]}
    dtypes: [float32, float64]
    outputs: {out: [-2, 0, 1, inf]}
