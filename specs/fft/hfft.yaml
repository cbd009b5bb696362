op: hfft
doc: The real transform of a signal with Hermitian symmetry, given its first half.
reference: fft.hfft
family: along_axis
inputs: [x]
attrs:
  n: {default: null, values: [8, 21]}
  axis: -1
  norm: {default: backward, values: [ortho, forward]}
dtypes: [complex]
grad: [x]
vjp: fft.hfft_vjp
reduction_length: fft.length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, 1+2j, -1]}
    dtypes: [complex]
    outputs: {out: [4, 8, 0, 0]}
