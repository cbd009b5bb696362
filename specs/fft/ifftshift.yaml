op: ifftshift
doc: The zero frequency moved back to the front.
reference: fft.ifftshift
family: rearrange
inputs: [x]
view: false
attrs:
  axes: {default: null, values: [-1, [0, 1]]}
dtypes: [floating, complex]
grad: [x]
vjp: fft.ifftshift_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, -1, 0, 1, 2]}
    dtypes: [float32, float64]
    outputs: {out: [0, 1, 2, -2, -1]}
