# Defects of JAX 0.10.2 on the CPU.
format: 1
device: cpu
issues:
  - pattern: gelu/float16/magnitude-*large*-approximate=tanh/*/grad
    outcomes: [wrong]
    reason: >-
      With the tanh approximation, 3x² overflows float16 from 148: the gradient at 1,000 is NaN, not 1.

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

  - pattern: log1p/float64/*/*/output
    outcomes: [wrong]
    max_error: 1e-13
    reason: >-
      Near -0.41 the result is over 100 ULPs off: log1p(-0.4142) is -0.5347768445884897, not
      -0.534776844588504.

  - pattern: log1p/complex128/*/*/output
    outcomes: [wrong]
    max_error: 1e-13
    reason: >-
      Where 1 + x has a magnitude near 0.77, the real part is about 100 ULPs off: at -0.234564097914586 +
      0.05054102688145511j it is -0.2651346194977397, not -0.2651346194977457.

  - &log
    pattern: log/complex128/*/*/output
    outcomes: [wrong]
    max_error: 2e-14
    reason: >-
      Where the magnitude is near 0.77, the real part is about 100 ULPs off: at 0.5305248330605722 -
      0.5544699304744038j it is -0.2647549613621313, not -0.264754961362137.
  - {<<: *log, pattern: log2/complex128/*/*/output}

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
      Without rtol, raises an AttributeError when the longer side is a symbolic dimension, where a fixed shape
      gives the rank.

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
      Sums and counts in the half type, unlike mean: in bfloat16, 256 and 31 ones give 8, not 9. In float16
      the count of 70,000 overflows, so that many times 0.125 has the mean 0, and the gradient 0.

  - &empty-segments
    pattern: segment_sum/*/empty
    outcomes: [error]
    reason: >-
      Without num_segments, raises on data without rows, where the result is empty.
  - {<<: *empty-segments, pattern: segment_min/*/empty}
  - {<<: *empty-segments, pattern: segment_max/*/empty}

  - &half-scatter
    pattern: segment_sum/*float16/long-axis*/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in the half type: in float16, 4,096 times 0.125 sums to 256, not 512.
  - {<<: *half-scatter, pattern: index_add/*float16/long-axis-one-place/*/output}
  - {<<: *half-scatter, pattern: scatter_reduce/*float16/long-axis-one-place/*/output}
  - {<<: *half-scatter, pattern: embedding/*float16/long-axis-one-row/*/grad}
  - {<<: *half-scatter, pattern: take/*float16/long-axis-shared/*/grad}
  - {<<: *half-scatter, pattern: take_along_axis/*float16/long-axis-shared/*/grad}
  - {<<: *half-scatter, pattern: gather_nd/*float16/long-axis-shared/*/grad}

  - &narrow-labels
    pattern: one_hot/*int8/*num_classes=300/*/output
    outcomes: [wrong]
    reason: >-
      Counts classes in the label's dtype, which wraps: the int8 label 3 sets both class 3 and class 259.
  - {<<: *narrow-labels, pattern: one_hot/*int8/integer-edge-more-classes-than-labels/*/output}

  - &acosh
    pattern: acosh/float16/*root-of-largest/*/grad
    outcomes: [wrong]
    reason: >-
      Squares x in float16, where it overflows: the slope of asinh at 281.5 is 0, not 0.00355.
  - {<<: *acosh, pattern: asinh/float16/*root-of-largest/*/grad}

  - pattern: acosh/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      Takes the slope as 1 / sqrt(x² - 1), which has the wrong sign where the real part is negative: at
      -0.555+0.850j it is 0.222+0.734j, not -0.222-0.734j.

  - pattern: acosh/complex*/*-zero/*/output
    outcomes: [wrong]
    reason: >-
      Ignores the sign of zero on the branch cut: acosh(0-0j) is +πj/2, where the array API standard gives
      -πj/2.

  - pattern: angle/float32/zero-dim
    outcomes: [wrong, error]
    reason: >-
      A 0-d float32 input gives a float64 result.

  - &atan2
    pattern: atan2/float16/magnitude*/*/grad
    outcomes: [wrong]
    reason: >-
      Sums the squares in float16, where they underflow or overflow: at (0.00017, 0.00017) the gradient is
      inf, not 2941.
  - {<<: *atan2, pattern: angle/float16/magnitude*/*/grad}

  - &atan2-2
    pattern: atan2/*/magnitude-subnormal/*/output
    outcomes: [wrong]
    reason: >-
      Two subnormal operands give NaN: in float32, atan2(1e-40, 1e-40) should be π/4, or 0 if they are flushed
      to zero.
  - {<<: *atan2-2, pattern: angle/*/magnitude-subnormal/*/output}

  - pattern: atanh/float64/*/*/output
    outcomes: [wrong]
    max_error: 1e-13
    reason: >-
      Near ±0.41 the result is over 100 ULPs off: at 0.4124014308584933 it is 0.4385013339575842, not
      0.4385013339575905.

  - &cosh
    pattern: cosh/float64/*exp-overflow*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds x - log(2) before exp, and so is hundreds of ULPs off: cosh(695.5870586355163) is
      6.145981562275831e301, not 6.145981562275493e301.
  - {<<: *cosh, pattern: sinh/float64/*exp-overflow*/*/output}

  - &exp2
    pattern: exp2/*/worked-large
    outcomes: [wrong]
    reason: >-
      Computes exp(x·log(2)) in the input's dtype: in bfloat16, exp2(100) is 9.26e29, not 1.268e30.
  - {<<: *exp2, pattern: exp2/*/*exp-overflow*}

  - pattern: expm1/complex64/*exp-overflow/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.

  - &gcd
    pattern: gcd/int*/*integer-edge*
    outcomes: [timeout]
    reason: >-
      Can loop for ever on the lowest integer, whose magnitude wraps: gcd(-2147483648, 6) never returns, where
      it is 2.
  - {<<: *gcd, pattern: gcd/int*/worked-lowest}
  - {<<: *gcd, pattern: lcm/int*/*integer-edge*}

  - &mish
    pattern: mish/float16/*-largest/*/grad
    outcomes: [wrong]
    reason: >-
      Multiplies x by the cotangent in float16, where it overflows: for a cotangent of 1.44, the gradient of
      silu at 49120 is NaN, not 1.44.
  - {<<: *mish, pattern: silu/float16/*-largest/*/grad}

  - pattern: hypot/float16/magnitude-*/*/grad
    outcomes: [wrong]
    reason: >-
      Differentiates the ratio of its operands in float16, where a square overflows or underflows: at
      (13000, 13000) the gradient is 1.06, not 0.707.

  - &i0
    pattern: i0/*/worked/*/grad
    outcomes: [wrong]
    reason: >-
      The slope of jax.scipy.special.i0 at 0 is 1, not 0.
  - {<<: *i0, pattern: i0/*/*-zero/*/grad}

  - &i0-2
    pattern: i0/*/*exp-overflow*
    outcomes: [wrong]
    reason: >-
      Overflows with exp(x), although the result fits: in float32, i0(88.989) is inf, not 1.88e37.
  - {<<: *i0-2, pattern: i1/*/*exp-overflow*}

  - &ldexp
    pattern: ldexp/*/worked/*/grad
    outcomes: [wrong]
    reason: >-
      At x = 0 the gradient is 1, not 2 to the exponent: 8 for the exponent 3.
  - {<<: *ldexp, pattern: ldexp/*/*-zero/*/grad}
  - {<<: *ldexp, pattern: ldexp/*/*-inf/*/grad}

  - pattern: log10/complex128/*/*/output
    outcomes: [wrong]
    max_error: 1e-14
    reason: >-
      As for log, the real part is over 100 ULPs off where the magnitude is near 0.77: at 0.5305248330605722 -
      0.5544699304744038j it is -0.11498161877608226, not -0.11498161877608475.

  - &logaddexp
    pattern: logaddexp/*/worked/*/grad
    outcomes: [wrong]
    reason: >-
      Beside inf, the other operand's gradient is exp(x), not 0: at (inf, 5) it is 148.4.
  - {<<: *logaddexp, pattern: logaddexp/*/*-inf/*/grad}

  - &pow-2
    pattern: pow/*int*/worked-wraps/*/output
    outcomes: [wrong]
    reason: >-
      Reads only six bits of an integer exponent in an array: in int64, [3] ** [64] is 1, not
      8733086111712066817.
  - {<<: *pow-2, pattern: pow/*int*/*integer-edge/*/output}

  - &pow-3
    pattern: pow/complex*/magnitude-large
    outcomes: [wrong]
    reason: >-
      Multiplies a factor that overflows by one that underflows: in complex64, (-100+1j) ** (50+100j) is NaN,
      not 2.18e-37+9.71e-37j.
  - {<<: *pow-3, pattern: pow/complex*/magnitude-saturating}
  - {<<: *pow-3, pattern: pow/complex*/magnitude-exp-overflow}

  - pattern: sign/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient of a complex sign is zero, though x / abs(x) turns with x: at 0.24-0.29j the slope of its
      real part along the real axis is 0, not 1.577.

  - pattern: sinc/float16/magnitude-*
    outcomes: [wrong]
    reason: >-
      Computes πx and its square in float16: sinc(26208) is NaN, not 0, and the slope at 0.0011 is -inf, not
      -0.0036.

  - pattern: pow/*float*/magnitude-subnormal/*/output
    outcomes: [wrong]
    reason: >-
      A subnormal base gives neither its own power nor that of zero: in float32, 8.8e-39 ** -0.75 is 7.3e33,
      not 3.5e28 or inf.

  - pattern: ldexp/float16/magnitude-*/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient passes through x's own power of two, and overflows float16: at (-13000, 2) it is inf, not
      4.

  - pattern: quantile/*/zero-dim-keepdims=true
    outcomes: [wrong, error]
    reason: >-
      With keepdims, a 0-d input gives the shape (1,), not ().

  - &std
    pattern: std/*/ordinary-axis=empty/*/grad
    outcomes: [wrong]
    reason: >-
      The deviation of one element is always 0, yet its gradient is NaN, not 0.
  - {<<: *std, pattern: std/*/zero-dim*/*/grad}
  - {<<: *std, pattern: std/*/vector-tail-1/*/grad}

  - &std-2
    pattern: std/float16/magnitude-large*
    outcomes: [wrong]
    reason: >-
      Rounds the sum of squares or the variance to float16 before the root, where it overflows: the norm of
      four times 500 is inf, not 1000, and the deviation of [-500, 500] is inf, not 500.
  - {<<: *std-2, pattern: vector_norm/float16/magnitude-large*}
  - {<<: *std-2, pattern: vector_norm/float16/magnitude-exp-overflow}
  - {<<: *std-2, pattern: vector_norm/float16/long-axis-*}
  - {<<: *std-2, pattern: vector_norm/float16/magnitude-outlier*}
  - {<<: *std-2, pattern: matrix_norm/float16/worked-outlier}

  - pattern: cumulative_prod/*float16/long-axis*
    outcomes: [wrong]
    reason: >-
      Accumulates in the half type: in bfloat16, 1,000 factors of 1 - 1/256 give 0.0172, not 0.0200.

  - &symbolic-kernel
    pattern: conv/*/ordinary-many-channels/dynamic/grad
    outcomes: [error]
    reason: >-
      A symbolic kernel, or a stride over a symbolic input, makes the padding symbolic. The transposed
      convolution, and so the backward pass of conv, then raises a ValueError, where fixed extents give the
      result.
  - {<<: *symbolic-kernel, pattern: conv/*/*same_padding=true*/dynamic/grad}
  - {<<: *symbolic-kernel, pattern: conv_transpose/*/*/dynamic}

  - pattern: max_pool/*/long-axis-*-nan/*/output
    outcomes: [wrong]
    reason: >-
      On a large image a NaN is skipped: among 6 by 1,003 ones, its 2 by 2 window at a stride of 2 gives 1,
      not NaN. Among 6 by 17 it gives NaN.

  - pattern: put_along_axis/*/*/dynamic
    outcomes: [error]
    reason: >-
      Raises a TypeError on a symbolic extent, where the result has the shape of x.

  - pattern: det/*/empty-matrices/*/grad
    outcomes: [error]
    reason: >-
      The determinant of a 0 by 0 matrix is 1, yet its gradient raises an IndexError.

  - &eigh-gap
    pattern: eigh/float32/magnitude-large/*/grad
    outcomes: [wrong]
    reason: >-
      Adds 1 to an eigenvalue before it subtracts the same one, so from 2²⁴ in float32 it divides by zero: at
      diag(2²⁴, 2²⁵) the gradient through the vectors is NaN, though the values are far apart.
  - {<<: *eigh-gap, pattern: eigh/complex64/magnitude-large/*/grad}
  - {<<: *eigh-gap, pattern: eig/float32/magnitude-large/*/grad}
  - {<<: *eigh-gap, pattern: eig/complex64/magnitude-large/*/grad}

  - &pinv
    pattern: pinv/*/ordinary-rtol=0.5/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient ignores the singular values that rtol cuts off, and so is not the forward pass's
      derivative: for diag(1, 0.4), an rtol of 0.5 and a cotangent of ones, it is 1 off the diagonal, not 5/3.
  - {<<: *pinv, pattern: pinv/float64/ordinary-precise-rtol/*/grad}

  - pattern: scaled_dot_product_attention/*/*/dynamic
    outcomes: [error]
    reason: >-
      Without a scale it takes NumPy's root of the depth, which raises a TypeError when that is symbolic.

  - pattern: unfold/*/special-values/*/output
    outcomes: [wrong]
    reason: >-
      Copies by convolving with zeros and ones, so one NaN or infinity turns the rest of its patch to NaN: [1,
      -inf] gives [NaN, -inf], not itself.

  - &digamma
    pattern: digamma/*/*-saturating/*/grad
    outcomes: [wrong]
    reason: >-
      Below about -7 the slope is wrong: at -10.5 it is 2.9e12, not 9.779, and at -43.5 it is -0.023, not
      9.847.
  - {<<: *digamma, pattern: digamma/*/*-exp-overflow*/*/grad}
  - {<<: *digamma, pattern: digamma/*/*-root-of-largest/*/grad}

  - &biased-slope
    pattern: digamma/float32/*/graph/grad
    outcomes: [wrong]
    max_error: 1e-4
    reason: >-
      Under jit, where the constant lgamma(2) folds to 4.8e-7 and not 0, every float32 slope is too large, by
      up to 12 epsilons: at 1 it is 1.6449349, not 1.6449341. Eager mode has no such bias.
  - {<<: *biased-slope, pattern: digamma/float32/*/dynamic/grad}

  - pattern: scaled_dot_product_attention/float16/*/graph
    outcomes: [error]
    reason: >-
      Runs in eager mode, but under jit float16 raises that the precision F16_F16_F32 is not supported, as its
      fallback is chosen before the graph is compiled.

  - pattern: divide/*/broadcast-scalar-largest/*/output
    outcomes: [wrong]
    reason: >-
      Multiplies by a scalar divisor's reciprocal, which is flushed to zero: in float32, [1e38, 1e38] / 2e38
      is 0, not 0.5. An array of divisors gives 0.5.

  - pattern: sinh/complex*/magnitude-small/*/output
    outcomes: [wrong]
    reason: >-
      Loses a small real part: in complex64, sinh(1e-9+1e-9j) is 0+1e-9j, not 1e-9+1e-9j.

  - pattern: det/*/magnitude-large-mean-order-3/*/output
    outcomes: [wrong]
    reason: >-
      Order 3 takes the rule of Sarrus, which cancels: in float32, 10000 plus the identity gives 3840, not
      30001. Elimination gives 30003.

  - &constant-row
    pattern: layer_norm/float16/special-values-zero-bare/*/grad
    outcomes: [wrong]
    reason: >-
      The slope of the inverse root overflows float16 on a constant row: with an eps of 1e-5, the first output
      of [0, 0] has the gradient NaN, not [158.1, -158.1].
  - {<<: *constant-row, pattern: layer_norm/float16/ties-bare/*/grad}

  - &tie-count
    pattern: max/float16/long-axis-70000*equal/*/grad
    outcomes: [wrong]
    reason: >-
      Counts ties in float16, where the count overflows: among 70,000 equal elements each gets the gradient 0,
      not 1.43e-5.
  - {<<: *tie-count, pattern: min/float16/long-axis-70000*equal/*/grad}
  - {<<: *tie-count, pattern: amax/float16/long-axis-70000*equal/*/grad}
  - {<<: *tie-count, pattern: amin/float16/long-axis-70000*equal/*/grad}

  - &segment-ties
    pattern: segment_max/*float16/long-axis-*equal/*/grad
    outcomes: [wrong]
    reason: >-
      Counts ties in the half type, where the count stalls: in bfloat16, 1,024 equal elements each get the
      gradient 1/256, not 1/1024.
  - {<<: *segment-ties, pattern: segment_min/*float16/long-axis-*equal/*/grad}

  - pattern: det/*/worked-singular-order-4/*/grad
    outcomes: [wrong]
    reason: >-
      From order 4, a singular matrix can get a zero gradient: at diag(0, 1, 2, 3) its first element is 0, not
      the cofactor 6.

  - pattern: histogram/*float16/long-axis*/*/output
    outcomes: [wrong]
    reason: >-
      Counts in the half type, where the count stalls: in bfloat16, 1,024 ones in one bin give 256, not 1024.

  - &replaced-twice
    pattern: nan_to_num/*/worked-to-infinity/*/output
    outcomes: [wrong]
    reason: >-
      Replaces its own replacement: with nan=inf, a float16 NaN gives 65504, where NumPy gives inf.
  - {<<: *replaced-twice, pattern: nan_to_num/*/worked-replacements-are-final/*/output}

  - pattern: topk/*/special-values-nan-negative/*/output
    outcomes: [wrong]
    reason: >-
      Ranks a NaN with its sign bit set lowest: the largest of [1, -NaN, 2] is 2, where sort, and topk for any
      other NaN, give NaN.

  - pattern: eig/*/empty-matrices/*/grad
    outcomes: [error]
    reason: >-
      The derivative of the vectors raises on a 0 by 0 matrix that the forward pass takes, where the gradient
      is empty.

  - &half-middle
    pattern: median/float16/magnitude-largest-average/*/output
    outcomes: [wrong]
    reason: >-
      Adds the middle values before it halves them, even for an odd length: in float16 the median of three
      times 40000 is inf, not 40000.
  - {<<: *half-middle, pattern: nanmedian/float16/magnitude-largest-average/*/output}

  - pattern: nanmean/float16/magnitude-largest-average/*/output
    outcomes: [wrong]
    reason: >-
      Sums in float16, as NumPy's nanmean does: three times 40000 has the mean inf, where mean gives 40000.

  - &resize-spreads
    pattern: resize/*/*-nan/*/output
    outcomes: [wrong]
    reason: >-
      Multiplies every pixel by a weight, most of them zero, so one that is not finite spoils the whole image:
      [NaN, 1, 2, 3, 4, 5, 6, 7] doubled linearly is all NaN, where it should end in 6.25, 6.75 and 7.
  - {<<: *resize-spreads, pattern: resize/*/*-nan-antialias=true/*/output}
  - {<<: *resize-spreads, pattern: resize/*/*-nan-size=*/*/output}
  - {<<: *resize-spreads, pattern: resize/*/*-inf/*/output}
  - {<<: *resize-spreads, pattern: resize/*/*-inf-antialias=true/*/output}
  - {<<: *resize-spreads, pattern: resize/*/*-inf-size=*/*/output}

  - &narrow-negative
    pattern: take/*/integer-edge-indices-int8-negative
    outcomes: [wrong]
    reason: >-
      Adds the length to a negative index in the index's own dtype: among 0 to 130, the int8 index -1 gives
      NaN from take, and 0 from indexing an axis of symbolic length, not 130.
  - {<<: *narrow-negative, pattern: gather_nd/*/integer-edge-indices-int8-negative/dynamic}

  - &sinc-slope
    pattern: sinc/bfloat16/magnitude-small/*/grad
    outcomes: [wrong]
    reason: >-
      The quotient rule cancels near zero: in float32 the slope at 0.0001 is -0.00136, not -0.000329.
  - {<<: *sinc-slope, pattern: sinc/float32/magnitude-small/*/grad}
  - {<<: *sinc-slope, pattern: sinc/float64/magnitude-small/*/grad}

  - &half-broadcast
    pattern: conv_transpose/bfloat16/long-axis-batch/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient of a broadcast is summed in the half type, in blocks that grow with the number of axes: in
      bfloat16, a bias added to the shape (32, 2, 4, 8) gets 256, where sum gives 1,024.
  - {<<: *half-broadcast, pattern: conv/bfloat16/long-axis-batch/*/grad}

  - &equal-legs
    pattern: hypot/float*/special-values-one/eager/grad2
    outcomes: [wrong]
    reason: >-
      Sorts its operands with maximum and minimum, whose shares at a tie cancel the curvature: at (1, 1) the
      second derivative is 0, not 0.354.
  - {<<: *equal-legs, pattern: hypot/float*/magnitude-saturating/eager/grad2}
  - {<<: *equal-legs, pattern: hypot/float*/magnitude-exp-overflow/eager/grad2}

  - pattern: i1/float*/special-values-zero/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second derivative of jax.scipy.special.i1 at 0 is 1, not 0.

  - &trigamma
    pattern: lgamma/float*/magnitude-saturating/eager/grad2
    outcomes: [wrong]
    reason: >-
      Inherits digamma's wrong slope far below zero: the second derivative at -20.5 is -0.048, not 9.822.
  - {<<: *trigamma, pattern: lgamma/float*/magnitude-exp-overflow/eager/grad2}

  - pattern: layer_norm/float16/magnitude-outlier-bare
    outcomes: [wrong]
    reason: >-
      standardize squares in float16, where it overflows although the variance fits: 288 among fifteen zeros
      gives 0, not 3.873.
