op: fftshift
doc: The zero frequency moved to the middle.
reference: fft.fftshift
family: rearrange
inputs: [x]
view: false
attrs:
  axes: {default: null, values: [-1, [0, 1]]}
dtypes: [floating, complex]
grad: [x]
vjp: fft.fftshift_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 1, 2, -2, -1]}
    dtypes: [float32, float64]
    outputs: {out: [-2, -1, 0, 1, 2]}
