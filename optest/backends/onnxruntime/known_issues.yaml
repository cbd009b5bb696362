# Defects of ONNX Runtime 1.32.0 on the CPU.
format: 1
issues:
  - &cos
    pattern: cos/float64/*/*/output
    outcomes: [wrong]
    max_error: 1e-15
    reason: >-
      Near a zero the result is accurate only beside 1: cos(1.569211302099046) is 0.001585024032173825, not
      0.001585024032173887.
  - {<<: *cos, pattern: sin/float64/*/*/output}

  - pattern: "einsum/*/empty-equation=bij,bkj--bki"
    outcomes: [crash]
    reason: >-
      A batched product over an axis of length 0 kills the process with SIGFPE, where the result is zeros.

  - pattern: gelu/float64/*tanh/*/output
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      The tanh form has float32 constants: at -1 it gives -0.1588080142, not -0.1588080094.

  - pattern: group_norm/float*/magnitude-large-mean/*/output
    outcomes: [wrong]
    reason: >-
      Takes the variance as E[x²] - E[x]², which cancels: float32 values near 16384 give NaN, not numbers
      near 1.

  - &hardshrink
    pattern: hardshrink/float64/*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds a float64 input to float32: hardshrink(-1.381659925012628) is -1.381659984588623.
  - {<<: *hardshrink, pattern: softshrink/float64/*/*/output}

  - &hardshrink-2
    pattern: hardshrink/float16/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      NaN becomes 0, where it should stay NaN.
  - {<<: *hardshrink-2, pattern: hardshrink/float32/*-nan*/*/output}
  - {<<: *hardshrink-2, pattern: softshrink/float16/*-nan*/*/output}
  - {<<: *hardshrink-2, pattern: softshrink/float32/*-nan*/*/output}
  - {<<: *hardshrink-2, pattern: sign/float16/*-nan*/*/output}

  - &log-softmax
    pattern: log_softmax/float64/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      In float64, a row with NaN gives finite numbers such as 42.2, not NaN.
  - {<<: *log-softmax, pattern: log_softmax/float64/*-mixed/*/output}

  - pattern: matmul/uint*/empty
    outcomes: [error]
    reason: >-
      An unsigned product over an axis of length 0 raises a type mismatch, where the result is zeros.

  - &max-pool
    pattern: max_pool/*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      Skips a NaN, and gives the largest of the window's other elements.
  - {<<: *max-pool, pattern: max_pool/*/special-values-mixed/*/output}

  - pattern: max_pool/*/*-minus-inf*/*/output
    outcomes: [wrong]
    reason: >-
      A window of -inf gives the lowest finite value, -3.4e38 in float32, not -inf.

  - pattern: pow/int64/*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float64: 13 ** 16 is 665416609183179904, not 665416609183179841.

  - pattern: scaled_dot_product_attention/float64/*/*/output
    outcomes: [wrong]
    reason: >-
      A float64 result has only float32's accuracy: one of 1.3209538027 comes out as 1.3209537843.

  - pattern: scatter_reduce/*/special-values-nan-reduce=a*/*/output
    outcomes: [wrong]
    reason: >-
      The largest or smallest of a NaN and a number is the number or NaN, by their order.

  - &sigmoid
    pattern: sigmoid/float*/*/*/output
    outcomes: [wrong]
    max_error: 1e-5
    reason: >-
      The lower tail is accurate only beside 1: in float32, sigmoid(-4.3661222) is 0.012541056, not
      0.012541117.
  - {<<: *sigmoid, pattern: silu/float*/*/*/output}

  - pattern: trunc_divide/int*/integer-edge-undefined
    outcomes: [crash]
    reason: >-
      The lowest int32 or int64 over -1 kills the process with SIGFPE, where any result or an exception
      would do.

  - &all
    pattern: all/bool/empty-*
    outcomes: [error]
    reason: >-
      A bool reduction over an axis of length 0 raises, where ONNX defines true for the minimum and false
      for the maximum.
  - {<<: *all, pattern: any/bool/empty-*}

  - &max
    pattern: max/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN spreads or is skipped, by its place in the row: with one in the middle of 17 elements, the
      result is a number.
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
      An empty batch fails shape inference inside the operator's own expansion, where the losses are an
      empty vector.

  - pattern: cross_entropy/float64/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      In float64, logits with a NaN give a finite loss such as -70.2, not NaN.

  - pattern: pad/*/empty-*mode=wrap
    outcomes: [error]
    reason: >-
      Wrapping an axis of an empty tensor raises "Unexpected mode of 3", where the other modes give an empty
      result.

  - pattern: sum/int64/integer-edge-*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float64: the sum of 2⁵³ and 1 is 9007199254740992, not 9007199254740993.

  - &unique
    pattern: unique/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN compares equal to whatever it meets: [NaN, 1, 2] gives [NaN], not [1, 2, NaN].
  - {<<: *unique, pattern: unique_values/float*/*-nan*/*/output}
