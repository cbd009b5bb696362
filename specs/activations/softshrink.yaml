op: softshrink
doc: x moved towards zero by lambd, and no further.
reference: activations.softshrink
family: elementwise
inputs: [x]
attrs:
  lambd: {default: 0.5, values: [1.5]}
dtypes: [floating]
grad: [x]
vjp: activations.shrink_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
variants: {shrinks_nan_to_zero: activations.softshrink_or_zero}
cases:
  - name: worked
    inputs: {x: [-2, 0.25, 1, inf]}
    dtypes: [float32, float64]
    outputs: {out: [-1.5, 0, 0.5, inf]}
