op: stft
doc: >-
  The Fourier transforms of windowed frames of a real signal, `hop` samples apart, as (batch, frequencies, frames).
  A shorter window is centred in its frame.
reference: audio.stft
family: indexing
inputs:
  x: {shape: [batch, samples]}
  window: {shape: [frame], optional: true}
dims: {batch: {usual: 2, optional: true}, samples: 19, frame: {usual: 8, min: 1, max: 1025}}
draw: audio.frames_that_fit
scenarios: {short-window: audio.short_window}
attrs:
  n_fft: {required: true, values: [4]}
  window_length: null  # null is n_fft
  hop: {required: true, values: [3, 1, 8, 160]}
  center: {default: true, usual: false}  # Half a frame of padding at each end.
  pad_mode: {default: reflect, values: [constant]}
  normalized: false  # Divided by the root of n_fft.
  onesided: true
dtypes: [float32, float64]
grad: [x, window]
vjp: audio.stft_vjp
reduction_length: audio.frame_terms
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 0, 0, 3, 0]], window: [1, 1, 2, 1]}
    attrs: {n_fft: 4, hop: 2, center: false}
    outputs: {out: [[[3, 6], [1-2j, -6], [-1, 6]]]}
  - name: worked-centred
    inputs: {x: [1, 2, 4]}
    attrs: {n_fft: 2, hop: 2}
    outputs: {out: [[3, 6], [1, -2]]}
  - name: ordinary-odd-frame
    inputs: {x: {shape: [2, 20]}, window: {shape: [4]}}
    attrs: {n_fft: 7, hop: 2, window_length: 4}
    sweep: {center: [true, false]}
