# Defects of ONNX Runtime 1.32.0 on the CPU.
format: 1
device: cpu
issues:
  - &cos
    pattern: cos/float64/*/*/output
    outcomes: [wrong]
    max_error: 1e-15
    reason: >-
      Near a zero the vector loop is accurate only beside 1: sin(3.14159) is 2.6535897932303e-6, not
      2.6535897933527e-6, and sin(π) is 0. A lone element gives the right 1.22e-16.
  - {<<: *cos, pattern: sin/float64/*/*/output}

  - pattern: "einsum/*/empty-*equation=bij,bkj--bki"
    outcomes: [crash]
    reason: >-
      The product "bij,bkj->bki" with j or b of length 0 kills the process with SIGFPE, where the result is
      zeros or empty.

  - pattern: group_norm/float*/magnitude-large-mean/*/output
    outcomes: [wrong]
    reason: >-
      Takes the variance as E[x²] - E[x]², as ONNX's function body does, which cancels: in float32, 10000 to
      10003 give -474.3, not -1.3416.

  - &hardshrink
    pattern: hardshrink/float64/*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds a float64 input to float32: hardshrink(-1.381659925012628) is -1.381659984588623, not the input
      itself.
  - {<<: *hardshrink, pattern: softshrink/float64/*/*/output}

  - &log-softmax
    pattern: log_softmax/float64/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      In float64, a row with NaN gives finite numbers: [1, NaN, 2] gives [45.05, NaN, 46.05], where float32
      gives NaN throughout.
  - {<<: *log-softmax, pattern: log_softmax/float64/*-mixed/*/output}

  - pattern: matmul/uint*/empty
    outcomes: [error]
    reason: >-
      An unsigned product over an axis of length 0 raises a type mismatch, where the result is zeros.

  - &max-pool
    pattern: max_pool/*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN spreads or is skipped, by its place in the window: [NaN, 1, 1, 1] gives 1 in float32 and NaN in
      float64, and [1, 1, 1, NaN] the reverse. One rule should hold for all four, and the Max operator gives
      NaN.
  - {<<: *max-pool, pattern: max_pool/*/special-values-mixed/*/output}

  - pattern: max_pool/float32/*-minus-inf*/*/output
    outcomes: [wrong]
    reason: >-
      In float32, a window of -inf gives the lowest finite value, -3.4e38, not -inf.

  - pattern: pow/int64/*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float64: 13 ** 16 is 665416609183179904, not 665416609183179841.

  - &sigmoid
    pattern: sigmoid/float*/*/*/output
    outcomes: [wrong]
    max_error: 1e-5
    reason: >-
      The lower tail has only absolute accuracy, and is not monotonic: in float32, sigmoid(-16) is 5.96e-8,
      not 1.13e-7, and sigmoid(-17) is 8.94e-8, not 4.14e-8.
  - {<<: *sigmoid, pattern: silu/float*/*/*/output}

  - pattern: trunc_divide/int*/integer-edge-undefined
    outcomes: [crash]
    reason: >-
      The lowest int32 or int64 over -1 kills the process with SIGFPE, where any result or an exception
      would do.

  - &max
    pattern: max/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN spreads or is skipped, by its place in the row: the largest of [NaN, 1, 1] is NaN, and of [1, NaN,
      1] is 1. ONNX likens it to NumPy, which gives NaN.
  - {<<: *max, pattern: max/float*/special-values-mixed/*/output}
  - {<<: *max, pattern: min/float*/*-nan*/*/output}
  - {<<: *max, pattern: min/float*/special-values-mixed/*/output}
  - {<<: *max, pattern: amax/float*/*-nan*/*/output}
  - {<<: *max, pattern: amax/float*/special-values-mixed/*/output}
  - {<<: *max, pattern: amin/float*/*-nan*/*/output}
  - {<<: *max, pattern: amin/float*/special-values-mixed/*/output}

  - pattern: cross_entropy/*/empty*
    outcomes: [error]
    reason: >-
      An empty batch fails shape inference inside the operator's own expansion, where the losses are an empty
      vector. ONNX's evaluator raises too.

  - pattern: cross_entropy/float64/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      In float64, logits with a NaN give a finite loss: [1, NaN, 2] with the label 0 gives -45.05, not NaN.

  - pattern: pad/*/empty-*mode=wrap
    outcomes: [error]
    reason: >-
      Wrapping an axis of an empty tensor raises "Unexpected mode of 3", where the other modes give an empty
      result.

  - &through-float64
    pattern: sum/int64/integer-edge-*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float64: the sum of 2⁵³ and 1 is 9007199254740992, not 9007199254740993.
  - {<<: *through-float64, pattern: prod/int64/integer-edge-factor/*/output}

  - &unique
    pattern: unique/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN compares equal to whatever it meets: [NaN, 1, 2] gives [NaN], not [1, 2, NaN].
  - {<<: *unique, pattern: unique_values/float*/*-nan*/*/output}

  - &layer-norm
    pattern: layer_norm/*/*no-bias*/graph
    outcomes: [crash]
    reason: >-
      With optimisations on, making a session segfaults when the optional bias is given as an empty name,
      which ONNX allows. It runs without them, or with the name left out.
  - {<<: *layer-norm, pattern: layer_norm/*/*no-bias*/dynamic}

  - pattern: logsumexp/*/special-values-minus-inf-far-below/*/output
    outcomes: [wrong]
    reason: >-
      A leading -inf spoils the shift, so that the sum underflows: in float32, [[-inf, -200]] along axis 1
      gives -inf, not -200.

  - &chirp
    pattern: fft/complex64/*/*/output
    outcomes: [wrong]
    max_error: 1e-3
    reason: >-
      A length that is not a power of two is far less accurate: in float32, 4,099 ones give up to 0.45 in the
      bins that should be 0, where 4,096 ones give 1.8e-4.
  - {<<: *chirp, pattern: ifft/complex64/*/*/output}
  - {<<: *chirp, pattern: rfft/float32/*/*/output}
  - {<<: *chirp, pattern: fft/complex128/*/*/output, max_error: 1e-8}
  - {<<: *chirp, pattern: rfft/float64/*/*/output, max_error: 1e-8}
  - {<<: *chirp, pattern: fft/complex64/long-axis*/*/output, max_error: 4}
  - {<<: *chirp, pattern: rfft/float32/long-axis*/*/output, max_error: 4}

  - &inverse-scale
    pattern: ifft/complex128/*/*/output
    outcomes: [wrong]
    max_error: 1e-7
    reason: >-
      Rounds 1/n to float32: in float64, 17 ones give 1.0000000037, not 1.
  - {<<: *inverse-scale, pattern: ifft/complex128/magnitude-*/*/output, max_error: 4}

  - pattern: grid_sample/float32/worked-pixel-beyond-int32/*/output
    outcomes: [wrong]
    reason: >-
      Under border padding, a point far outside gives 0: on [[1, 2], [3, 4]] the point (1e10, 0) should give
      3, as (5, 0) does.

  - &same-dilated
    pattern: max_pool/*/*same_padding=true-dilation=2
    outcomes: [wrong]
    reason: >-
      SAME_UPPER pads for the undilated kernel: 0 to 4 under a kernel of 2 with a dilation of 2 gives [2, 3, 4,
      3], where the operator's formula and ONNX's evaluator give [1, 2, 3, 4, 3].
  - {<<: *same-dilated, pattern: max_pool/*/worked-same-padding}

  - pattern: resize/*/*scale-factor-to-same-size*/*/output
    outcomes: [wrong]
    reason: >-
      Copies the input when the scales leave its shape as it is: [0, 5, 10] times 1.25 stays [0, 5, 10], where
      half-pixel coordinates and ONNX's evaluator give [0, 3.5, 7.5], as it does itself once another axis
      grows.

  - &leaks
    pattern: resize/*/special-values-nan-size=30/*/output
    outcomes: [wrong]
    reason: >-
      On one spatial axis, a NaN or an infinity leaks into the channel before it: [[1, 1], [NaN, NaN]] resized
      along its last axis is all NaN, where ONNX's evaluator keeps the ones.
  - {<<: *leaks, pattern: resize/*/special-values-minus-inf-size=30/*/output}

  - pattern: einsum/*/worked-upper-case
    outcomes: [error]
    reason: >-
      Without "->", an upper-case letter raises that only letters of either case are allowed: "aB" should
      transpose, as ONNX sorts the output's letters by their ASCII values.

  - pattern: max_pool/float32/worked-same-padding-skips-last/*/output
    outcomes: [error]
    reason: >-
      In float32 it rejects the padding of -1 that it derives itself for SAME_UPPER: a 2 by 4 image of 0 to 7,
      with a kernel of 1 and a stride of 2, raises "padding values must be non-negative". The model is valid,
      and float64 gives [0, 2].
