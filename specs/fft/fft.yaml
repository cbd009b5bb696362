op: fft
doc: The discrete Fourier transform along an axis, cut or padded to n.
reference: fft.fft
family: along_axis
inputs: [x]
attrs:
  n: {default: null, values: [8, 21]}
  axis: -1
  norm: {default: backward, values: [ortho, forward]}
dtypes: [complex]
grad: [x]
vjp: fft.fft_vjp
reduction_length: fft.length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2j, 0, 0]}
    dtypes: [complex]
    outputs: {out: [1+2j, 3, 1-2j, -1]}
