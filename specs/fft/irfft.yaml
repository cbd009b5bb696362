op: irfft
doc: The inverse of rfft, to a signal of length n.
reference: fft.irfft
family: along_axis
inputs: [x]
attrs:
  n: {default: null, values: [8, 21]}
  axis: -1
  norm: {default: backward, values: [ortho, forward]}
dtypes: [complex]
grad: [x]
vjp: fft.irfft_vjp
reduction_length: fft.length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, 1-2j, -1]}
    dtypes: [complex]
    outputs: {out: [1, 2, 0, 0]}
