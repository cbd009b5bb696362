# Defects of JAX 0.10.2 on the CPU. Each was reproduced without optest.
format: 1
issues:
  - pattern: gelu/float16/magnitude-*large*-approximate=tanh/*/grad
    outcomes: [wrong]
    reason: >-
      With the tanh approximation, x³ overflows float16: the gradient at 1,000 is NaN, not 1.

  - &half-sum
    pattern: log_softmax/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum of exponentials to float16, where it overflows: for 70,000 zeros, 11.156 becomes inf.
  - {<<: *half-sum, pattern: logsumexp/float16/long-axis-70000*/*/output}

  - pattern: softmax/float16/long-axis*/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient takes the sum to the power -2, which underflows float16, and so loses a term: for 8,192
      zeros and a cotangent of ones it is 0.000122, not 0.

  - &half-divisor
    pattern: divide/float16/magnitude*/*/grad
    outcomes: [wrong]
    reason: >-
      Takes the divisor to the power -2 in float16: at 0.002 / 0.002 its gradient is -inf, not -500.
  - {<<: *half-divisor, pattern: divide/float16/vector-tail-root-of-largest/*/grad}

  - &log1p
    pattern: log1p/float64/*/*/output
    outcomes: [wrong]
    max_error: 1e-13
    reason: >-
      Near -0.41 the result is over 100 ULPs off.
  - {<<: *log1p, pattern: log1p/complex128/*/*/output}

  - pattern: log/complex128/*/*/output
    outcomes: [wrong]
    max_error: 2e-14
    reason: >-
      Where the magnitude is near 0.77, the real part is about 100 ULPs off: at 0.5305248330605722 -
      0.5544699304744038j it is -0.2647549613621313, not -0.264754961362137.

  - &early-overflow
    pattern: cos/complex64/*exp-overflow*/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: cos(1+89j) is inf-infj, not 1.21e38-1.89e38j.
  - {<<: *early-overflow, pattern: sin/complex64/*exp-overflow*/*/output}

  - pattern: sqrt/complex*/*-zero/*/output
    outcomes: [wrong]
    reason: >-
      Ignores the sign of zero on the branch cut: sqrt(-4-0j) is 2j, where the array API standard and NumPy
      give -2j.

  - pattern: matrix_rank/*/*rtol*/*/output
    outcomes: [wrong]
    reason: >-
      Uses rtol as an absolute threshold, though it is documented as relative: diag(4, -1, 0.125) with 0.3
      gives 2, not 1.

  - pattern: matrix_rank/*/empty/*/output
    outcomes: [error]
    reason: >-
      Raises on a matrix without rows, whose rank is 0.

  - pattern: matrix_rank/*/*/dynamic/output
    outcomes: [error]
    reason: >-
      Fails with an AttributeError when the longer side is a symbolic dimension.

  - &long-nan
    pattern: max/*float*/long-axis-*-nan/*/output
    outcomes: [wrong]
    reason: >-
      From 4,096 elements a NaN can be skipped: a NaN and 4,095 ones give 1. Shorter inputs give NaN.
  - {<<: *long-nan, pattern: min/*float*/long-axis-*-nan/*/output}
  - {<<: *long-nan, pattern: amax/*float*/long-axis-*-nan/*/output}
  - {<<: *long-nan, pattern: amin/*float*/long-axis-*-nan/*/output}

  - &keepdims
    pattern: median/*/zero-dim-keepdims=true
    outcomes: [wrong, error]
    reason: >-
      With keepdims, a 0-d input gives the shape (1,), not ().
  - {<<: *keepdims, pattern: nanmedian/*/zero-dim-keepdims=true}

  - pattern: nanmean/*float16/long-axis*
    outcomes: [wrong]
    reason: >-
      Sums and counts in the half type, unlike mean: in bfloat16, 256 and 31 ones give 8, not 9. In
      float16 the count of 70,000 overflows, and the mean and its gradient are 0.

  - &empty-segments
    pattern: segment_sum/*/empty
    outcomes: [error]
    reason: >-
      Without num_segments, raises on data without rows, where the result is empty.
  - {<<: *empty-segments, pattern: segment_min/*/empty}
  - {<<: *empty-segments, pattern: segment_max/*/empty}

  - pattern: segment_sum/*float16/long-axis*/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in the half type: in float16, 4,096 times 0.125 sums to 256, not 512.

  - pattern: one_hot/*int8/*num_classes=300/*/output
    outcomes: [wrong]
    reason: >-
      Counts classes in the label's dtype, which wraps: the int8 label 3 sets both class 3 and class 259.
