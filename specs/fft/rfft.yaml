op: rfft
doc: The frequencies from zero up, of a real signal.
reference: fft.rfft
family: along_axis
inputs: [x]
attrs:
  n: {default: null, values: [8, 21]}
  axis: -1
  norm: {default: backward, values: [ortho, forward]}
dtypes: [float32, float64]
grad: [x]
vjp: fft.rfft_vjp
reduction_length: fft.length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 0, 0]}
    dtypes: [float32, float64]
    outputs: {out: [3, 1-2j, -1]}
