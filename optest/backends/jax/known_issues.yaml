# Defects of JAX on the CPU.
format: 2
device: cpu
seen_on: "0.10.2"
issues:
  - reason: >-
      With the tanh approximation, 3x² overflows float16 from 148: the gradient at 1,000 is NaN, not 1.
    patterns: [gelu/float16/magnitude-*large*-approximate=tanh/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Rounds the sum of exponentials to float16, where it overflows: for 70,000 zeros, 11.156 becomes inf.
    patterns:
      - log_softmax/float16/long-axis-70000*/*/output
      - logsumexp/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      The gradient takes the sum to the power -2, which underflows float16, and so loses a term: for 8,192
      zeros and a cotangent of ones it is 0.000122, not 0.
    patterns: [softmax/float16/long-axis*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.2

  - reason: >-
      Takes the divisor to the power -2 in float16: at 0.002 / 0.002 its gradient is -inf, not -500.
    patterns: [divide/float16/magnitude*/*/grad, divide/float16/vector-tail-root-of-largest/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      Near -0.41 the result is over 100 ULPs off: log1p(-0.4142) is -0.5347768445884897, not
      -0.534776844588504.
    patterns: [log1p/float64/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 4.0e-13

  - reason: >-
      Where 1 + x has a magnitude near 0.77, the real part is about 100 ULPs off: at -0.234564097914586 +
      0.05054102688145511j it is -0.2651346194977397, not -0.2651346194977457.
    patterns: [log1p/complex128/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-13

  - reason: >-
      Where the magnitude is near 0.77, the real part is about 100 ULPs off: at 0.5305248330605722 -
      0.5544699304744038j it is -0.2647549613621313, not -0.264754961362137.
    patterns: [log/complex128/*/*/output, log2/complex128/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 7.0e-14

  - reason: >-
      Overflows although the result fits: cos(1+89j) is inf-infj, not 1.21e38-1.89e38j.
    patterns: [cos/complex64/*exp-overflow*/*/output, sin/complex64/*exp-overflow*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      Ignores the sign of zero on the branch cut: sqrt(-4-0j) is 2j, where the array API standard and NumPy
      give -2j.
    patterns: [sqrt/complex*/*-zero/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      Uses rtol as an absolute threshold, though it is documented as relative: diag(4, -1, 0.125) with 0.3
      gives 2, not 1.
    patterns: [matrix_rank/*/*rtol*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Raises on a matrix without rows, whose rank is 0.
    patterns: [matrix_rank/*/empty/*/output]
    outcomes: [error]
    severity: minor
    exception: ['ValueError: zero-size array to reduction operation max which has no identity']

  - reason: >-
      Without rtol, raises an AttributeError when the longer side is a symbolic dimension, where a fixed shape
      gives the rank.
    patterns: [matrix_rank/*/*/dynamic/output]
    outcomes: [error]
    severity: critical
    exception: ['AttributeError: ''_DimExpr'' object has no attribute ''astype''']

  - reason: >-
      From 4,096 elements a NaN can be skipped: a NaN and 4,095 ones give 1. Shorter inputs give NaN.
    patterns:
      - max/*float*/long-axis-*-nan/*/output
      - min/*float*/long-axis-*-nan/*/output
      - amax/*float*/long-axis-*-nan/*/output
      - amin/*float*/long-axis-*-nan/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      With keepdims, a 0-d input gives the shape (1,), not ().
    patterns:
      - median/*/zero-dim-keepdims=true
      - nanmedian/*/zero-dim-keepdims=true
      - quantile/*/zero-dim-keepdims=true
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape]
    exception:
      - 'ValueError: unexpected JAX type (e.g. shape/dtype) for argument to VJP function: got ##, but expected ##
      because the cor'

  - reason: >-
      Sums and counts in the half type, unlike mean: in bfloat16, 256 and 31 ones give 8, not 9. In float16
      the count of 70,000 overflows, so that many times 0.125 has the mean 0, and the gradient 0.
    patterns: [nanmean/*float16/long-axis*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, zero, number]
    max_relative_error: 0.3

  - reason: >-
      Without num_segments, raises on data without rows, where the result is empty.
    patterns: [segment_sum/*/empty, segment_min/*/empty, segment_max/*/empty]
    outcomes: [error]
    severity: minor
    exception: ['ValueError: zero-size array to reduction operation max which has no identity']

  - reason: >-
      Accumulates in the half type: in float16, 4,096 times 0.125 sums to 256, not 512.
    patterns:
      - segment_sum/*float16/long-axis*/*/output
      - index_add/*float16/long-axis-one-place/*/output
      - scatter_reduce/*float16/long-axis-one-place/*/output
      - embedding/*float16/long-axis-one-row/*/grad
      - take/*float16/long-axis-shared/*/grad
      - take_along_axis/*float16/long-axis-shared/*/grad
      - gather_nd/*float16/long-axis-shared/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Counts classes in the label's dtype, which wraps: the int8 label 3 sets both class 3 and class 259.
    patterns:
      - one_hot/*int8/*num_classes=300/*/output
      - one_hot/*int8/integer-edge-more-classes-than-labels/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Squares x in float16, where it overflows: the slope of asinh at 281.5 is 0, not 0.00355.
    patterns: [acosh/float16/*large*/*/grad, asinh/float16/*large*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      Takes the slope as 1 / sqrt(x² - 1), which has the wrong sign where the real part is negative: at
      -0.555+0.850j it is 0.222+0.734j, not -0.222-0.734j.
    patterns: [acosh/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      Ignores the sign of zero on the branch cut: acosh(0-0j) is +πj/2, where the array API standard gives
      -πj/2.
    patterns: [acosh/complex*/*-zero/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      A 0-d float32 input gives a float64 result.
    patterns: [angle/float32/zero-dim]
    outcomes: [wrong, error]
    severity: critical
    symptom: [dtype]
    exception:
      - 'ValueError: unexpected JAX type (e.g. shape/dtype) for argument to VJP function: got ##, but expected ##
      because the cor'

  - reason: >-
      Sums the squares in float16, where they underflow or overflow: at (0.00017, 0.00017) the gradient is
      inf, not 2941.
    patterns: [atan2/float16/magnitude*/*/grad, angle/float16/magnitude*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero, number]
    max_relative_error: 0.8

  - reason: >-
      Two subnormal operands give NaN: in float32, atan2(1e-40, 1e-40) should be π/4, or 0 if they are flushed
      to zero.
    patterns: [atan2/*/magnitude-subnormal/*/output, angle/*/magnitude-subnormal/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan, zero, number]

  - reason: >-
      Near ±0.41 the result is over 100 ULPs off: at 0.4124014308584933 it is 0.4385013339575842, not
      0.4385013339575905.
    patterns: [atanh/float64/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-13

  - reason: >-
      Rounds x - log(2) before exp, and so is hundreds of ULPs off: cosh(695.5870586355163) is
      6.145981562275831e301, not 6.145981562275493e301.
    patterns: [cosh/float64/*exp-overflow*/*/output, sinh/float64/*exp-overflow*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 8.0e-13

  - reason: >-
      Computes exp(x·log(2)) in the input's dtype: in bfloat16, exp2(100) is 9.26e29, not 1.268e30.
    patterns: [exp2/*/worked-large, exp2/*/*exp-overflow*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.8

  - reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.
    patterns: [expm1/complex64/*exp-overflow/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      Can loop for ever on the lowest integer, whose magnitude wraps: gcd(-2147483648, 6) never returns, where
      it is 2.
    patterns: [gcd/int*/*integer-edge*, gcd/int*/worked-lowest, lcm/int*/*integer-edge*]
    outcomes: [timeout]
    severity: critical

  - reason: >-
      Multiplies x by the cotangent in float16, where it overflows: for a cotangent of 1.44, the gradient of
      silu at 49120 is NaN, not 1.44.
    patterns: [mish/float16/*-largest/*/grad, silu/float16/*-largest/*/grad]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      Differentiates the ratio of its operands in float16, where a square overflows or underflows: at (13000,
      13000) the gradient is 1.06, not 0.707.
    patterns: [hypot/float16/magnitude-*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero, number]
    max_relative_error: 1.0

  - reason: >-
      The slope of jax.scipy.special.i0 at 0 is 1, not 0.
    patterns: [i0/*/worked/*/grad, i0/*/*-zero/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Overflows with exp(x), although the result fits: in float32, i0(88.989) is inf, not 1.88e37.
    patterns: [i0/*/*exp-overflow*, i1/*/*exp-overflow*]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf]

  - reason: >-
      At x = 0 the gradient is 1, not 2 to the exponent: 8 for the exponent 3.
    patterns: [ldexp/*/worked/*/grad, ldexp/*/*-zero/*/grad, ldexp/*/*-inf/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      As for log, the real part is over 100 ULPs off where the magnitude is near 0.77: at 0.5305248330605722 -
      0.5544699304744038j it is -0.11498161877608226, not -0.11498161877608475.
    patterns: [log10/complex128/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 7.0e-14

  - reason: >-
      Beside inf, the other operand's gradient is exp(x), not 0: at (inf, 5) it is 148.4.
    patterns: [logaddexp/*/worked/*/grad, logaddexp/*/*-inf/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Reads only six bits of an integer exponent in an array: in int64, [3] ** [64] is 1, not
      8733086111712066817.
    patterns: [pow/*int*/worked-wraps/*/output, pow/*int*/*integer-edge/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Multiplies a factor that overflows by one that underflows: in complex64, (-100+1j) ** (50+100j) is NaN,
      not 2.18e-37+9.71e-37j.
    patterns:
      - pow/complex*/magnitude-large
      - pow/complex*/magnitude-saturating
      - pow/complex*/magnitude-exp-overflow
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf]

  - reason: >-
      The gradient of a complex sign is zero, though x / abs(x) turns with x: at 0.24-0.29j the slope of its
      real part along the real axis is 0, not 1.577.
    patterns: [sign/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      Computes πx and its square in float16: sinc(26208) is NaN, not 0, and the slope at 0.0011 is -inf, not
      -0.0036.
    patterns: [sinc/float16/magnitude-*]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero, number]
    max_relative_error: 3.0

  - reason: >-
      A subnormal base gives neither its own power nor that of zero: in float32, 8.8e-39 ** -0.75 is 7.3e33,
      not 3.5e28 or inf.
    patterns: [pow/*float*/magnitude-subnormal/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The gradient passes through x's own power of two, and overflows float16: at (-13000, 2) it is inf, not
      4.
    patterns: [ldexp/float16/magnitude-*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      The deviation of one element is always 0, yet its gradient is NaN, not 0.
    patterns:
      - std/*/ordinary-axis=empty/*/grad
      - std/*/zero-dim*/*/grad
      - std/*/vector-tail-1/*/grad
      - std/*/ordinary-axis=empty/*/jvp
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      Rounds the sum of squares or the variance to float16 before the root, where it overflows: the norm of
      four times 500 is inf, not 1000, and the deviation of [-500, 500] is inf, not 500.
    patterns:
      - std/float16/magnitude-large*
      - vector_norm/float16/magnitude-large*
      - vector_norm/float16/magnitude-exp-overflow
      - vector_norm/float16/long-axis-*
      - vector_norm/float16/magnitude-outlier*
      - matrix_norm/float16/worked-outlier
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      Accumulates in the half type: in bfloat16, 1,000 factors of 1 - 1/256 give 0.0172, not 0.0200.
    patterns: [cumulative_prod/*float16/long-axis*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      A symbolic kernel, or a stride over a symbolic input, makes the padding symbolic. The transposed
      convolution, and so the backward pass of conv, then raises a ValueError, where fixed extents give the
      result.
    patterns:
      - conv/*/ordinary-many-channels/dynamic/grad
      - conv/*/*same_padding=true*/dynamic/grad
      - conv_transpose/*/*/dynamic
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got (#, #, ('
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got (#, (# -'
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got (#, (#*#'
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got ((# - #,'
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got [#, (# -'
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got [#, (- f'
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got [#, (flo'
      - 'ValueError: padding argument to conv_general_dilated should be a string or a sequence of (low, high) pairs,
      got [(# - #,'

  - reason: >-
      On a large image a NaN is skipped: among 6 by 1,003 ones, its 2 by 2 window at a stride of 2 gives 1,
      not NaN. Among 6 by 17 it gives NaN.
    patterns: [max_pool/*/long-axis-*-nan/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Raises a TypeError on a symbolic extent, where the result has the shape of x.
    patterns: [put_along_axis/*/*/dynamic]
    outcomes: [error]
    severity: critical
    exception: ['TypeError: ''_DimExpr'' object cannot be interpreted as an integer']

  - reason: >-
      The determinant of a 0 by 0 matrix is 1, yet its gradient raises an IndexError.
    patterns: [det/*/empty-matrices/*/grad]
    outcomes: [error]
    severity: minor
    exception: ['IndexError: index is out of bounds for axis # with size #']

  - reason: >-
      Adds 1 to an eigenvalue before it subtracts the same one, so from 2²⁴ in float32 it divides by zero: at
      diag(2²⁴, 2²⁵) the gradient through the vectors is NaN, though the values are far apart.
    patterns:
      - eigh/float32/magnitude-large/*/grad
      - eigh/complex64/magnitude-large/*/grad
      - eig/float32/magnitude-large/*/grad
      - eig/complex64/magnitude-large/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, number]
    max_relative_error: 0.8

  - reason: >-
      The gradient ignores the singular values that rtol cuts off, and so is not the forward pass's
      derivative: for diag(1, 0.4), an rtol of 0.5 and a cotangent of ones, it is 1 off the diagonal, not 5/3.
    patterns:
      - pinv/*/ordinary-rtol=0.5/*/grad
      - pinv/float64/ordinary-precise-rtol/*/grad
      - pinv/*/ordinary*rtol*/*/jvp
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      Without a scale it takes NumPy's root of the depth, which raises a TypeError when that is symbolic.
    patterns: [scaled_dot_product_attention/*/*/dynamic]
    outcomes: [error]
    severity: critical
    exception:
      - 'TypeError: loop of ufunc does not support argument # of type _DimExpr which has no callable sqrt method'
      - 'ValueError: The precision ''#'' is not supported by dot_general on CPU'

  - reason: >-
      Copies by convolving with zeros and ones, so one NaN or infinity turns the rest of its patch to NaN: [1,
      -inf] gives [NaN, -inf], not itself.
    patterns: [unfold/*/special-values/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Below about -7 the slope is wrong: at -10.5 it is 2.9e12, not 9.779, and at -43.5 it is -0.023, not
      9.847.
    patterns:
      - digamma/*/*-saturating/*/grad
      - digamma/*/*-exp-overflow*/*/grad
      - digamma/*/*-root-of-largest/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      Under jit, where the constant lgamma(2) folds to 4.8e-7 and not 0, every float32 slope is too large, by
      up to 12 epsilons: at 1 it is 1.6449349, not 1.6449341. Eager mode has no such bias.
    patterns: [digamma/float32/*/graph/grad, digamma/float32/*/dynamic/grad]
    outcomes: [wrong]
    max_error: 0.0001

  - reason: >-
      Runs in eager mode, but under jit float16 raises that the precision F16_F16_F32 is not supported, as its
      fallback is chosen before the graph is compiled.
    patterns: [scaled_dot_product_attention/float16/*/graph]
    outcomes: [error]
    severity: critical
    exception: ['ValueError: The precision ''#'' is not supported by dot_general on CPU']

  - reason: >-
      Multiplies by a scalar divisor's reciprocal, which is flushed to zero: in float32, [1e38, 1e38] / 2e38
      is 0, not 0.5. An array of divisors gives 0.5.
    patterns: [divide/*/broadcast-scalar-largest/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero]

  - reason: >-
      Loses a small real part: in complex64, sinh(1e-9+1e-9j) is 0+1e-9j, not 1e-9+1e-9j.
    patterns: [sinh/complex*/magnitude-small/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      Order 3 takes the rule of Sarrus, which cancels: in float32, 10000 plus the identity gives 3840, not
      30001. Elimination gives 30003.
    patterns: [det/*/magnitude-large-mean-order-3/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.0007

  - reason: >-
      The slope of the inverse root overflows float16 on a constant row: with an eps of 1e-5, the first output
      of [0, 0] has the gradient NaN, not [158.1, -158.1].
    patterns: [layer_norm/float16/special-values-zero-bare/*/grad, layer_norm/float16/ties-bare/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Counts ties in float16, where the count overflows: among 70,000 equal elements each gets the gradient 0,
      not 1.43e-5.
    patterns:
      - max/float16/long-axis-70000*equal/*/grad
      - min/float16/long-axis-70000*equal/*/grad
      - amax/float16/long-axis-70000*equal/*/grad
      - amin/float16/long-axis-70000*equal/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      Counts ties in the half type, where the count stalls: in bfloat16, 1,024 equal elements each get the
      gradient 1/256, not 1/1024.
    patterns:
      - segment_max/*float16/long-axis-*equal/*/grad
      - segment_min/*float16/long-axis-*equal/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      From order 4, a singular matrix can get a zero gradient: at diag(0, 1, 2, 3) its first element is 0, not
      the cofactor 6.
    patterns: [det/*/worked-singular-order-4/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      Counts in the half type, where the count stalls: in bfloat16, 1,024 ones in one bin give 256, not 1024.
    patterns: [histogram/*float16/long-axis*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Replaces its own replacement: with nan=inf, a float16 NaN gives 65504, where NumPy gives inf.
    patterns:
      - nan_to_num/*/worked-to-infinity/*/output
      - nan_to_num/*/worked-replacements-are-final/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Ranks a NaN with its sign bit set lowest: the largest of [1, -NaN, 2] is 2, where sort, and topk for any
      other NaN, give NaN.
    patterns: [topk/*/special-values-nan-negative/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The derivative of the vectors raises on a 0 by 0 matrix that the forward pass takes, where the gradient
      is empty.
    patterns: [eig/*/empty-matrices/*/grad]
    outcomes: [error]
    severity: minor
    exception:
      - 'ValueError: argmin and argmax require non-empty reduced dimension. operand.shape=# axis=#'

  - reason: >-
      Adds the middle values before it halves them, even for an odd length: in float16 the median of three
      times 40000 is inf, not 40000.
    patterns:
      - median/float16/magnitude-largest-average/*/output
      - nanmedian/float16/magnitude-largest-average/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [inf]

  - reason: >-
      Sums in float16, as NumPy's nanmean does: three times 40000 has the mean inf, where mean gives 40000.
    patterns: [nanmean/float16/magnitude-largest-average/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [inf]

  - reason: >-
      Multiplies every pixel by a weight, most of them zero, so one that is not finite spoils the whole image:
      [NaN, 1, 2, 3, 4, 5, 6, 7] doubled linearly is all NaN, where it should end in 6.25, 6.75 and 7.
    patterns:
      - resize/*/*-nan/*/output
      - resize/*/*-nan-antialias=true/*/output
      - resize/*/*-nan-size=*/*/output
      - resize/*/*-inf/*/output
      - resize/*/*-inf-antialias=true/*/output
      - resize/*/*-inf-size=*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      Adds the length to a negative index in the index's own dtype: among 0 to 130, the int8 index -1 gives
      NaN from take, and 0 from indexing an axis of symbolic length, not 130.
    patterns:
      - take/*/integer-edge-indices-int8-negative
      - gather_nd/*/integer-edge-indices-int8-negative/dynamic
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, zero, number]

  - reason: >-
      The quotient rule cancels near zero: in float32 the slope at 0.0001 is -0.00136, not -0.000329.
    patterns:
      - sinc/bfloat16/magnitude-small/*/grad
      - sinc/float32/magnitude-small/*/grad
      - sinc/float64/magnitude-small/*/grad
      - sinc/*/*root-of-smallest/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The gradient of a broadcast is summed in the half type, in blocks that grow with the number of axes: in
      bfloat16, a bias added to the shape (32, 2, 4, 8) gets 256, where sum gives 1,024.
    patterns: [conv_transpose/bfloat16/long-axis-batch/*/grad, conv/bfloat16/long-axis-batch/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      Sorts its operands with maximum and minimum, whose shares at a tie cancel the curvature: at (1, 1) the
      second derivative is 0, not 0.354.
    patterns:
      - hypot/float*/special-values-one/eager/grad2
      - hypot/float*/magnitude-saturating/eager/grad2
      - hypot/float*/magnitude-exp-overflow/eager/grad2
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      The second derivative of jax.scipy.special.i1 at 0 is 1, not 0.
    patterns: [i1/float*/special-values-zero/eager/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 7.0

  - reason: >-
      Inherits digamma's wrong slope far below zero: the second derivative at -20.5 is -0.048, not 9.822.
    patterns:
      - lgamma/float*/magnitude-saturating/eager/grad2
      - lgamma/float*/magnitude-exp-overflow/eager/grad2
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      standardize squares in float16, where it overflows although the variance fits: 288 among fifteen zeros
      gives 0, not 3.873.
    patterns: [layer_norm/float16/magnitude-outlier-bare]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      The backward pass raises for a dilated window.
    patterns: [max_pool/*/*dilation*/*/grad, max_pool/*/worked-same-padding/*/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'NotImplementedError: VJP not implemented for select_and_gather (MaxPool) with window dilation, got window_dilation=#.'

  - reason: >-
      The backward pass raises for a product, unless the indices are declared unique.
    patterns: [scatter_reduce/*/*reduce=prod*/*/grad]
    outcomes: [error]
    severity: critical
    exception: ['NotImplementedError: scatter_mul gradients are only implemented if `unique_indices=True`']

  - reason: >-
      The backward pass raises for the full matrices of an input that is not square.
    patterns: [svd/*/ordinary-*-full/*/grad, svd/*/empty*/*/grad]
    outcomes: [error]
    severity: critical
    exception: ['NotImplementedError: Singular value decomposition JVP not implemented for full matrices']

  - reason: >-
      The backward pass raises when y is a Python int.
    patterns: [xlogy/*/broadcast-python*/*/grad]
    outcomes: [error]
    severity: major
    exception:
      - 'TypeError: log does not accept dtype #. Accepted dtypes are subtypes of floating, complexfloating.'

  - reason: >-
      Differentiates the ratio of its operands, whose square overflows: at (3e20, 4e20) in float32 the second
      slope is 1.25, not 0.8.
    patterns:
      - hypot/float32/worked/*/grad
      - hypot/float64/worked/*/grad
      - hypot/bfloat16/worked/*/grad
      - hypot/float32/*largest/*/grad
      - hypot/float64/*largest/*/grad
      - hypot/bfloat16/*largest/*/grad
    outcomes: [wrong]
    severity: minor
    symptom: [values]

  - reason: >-
      randint is biased on a wide range that is not a power of two, as its documents warn: in int32, 90% of the draws
      below 1,500,000,000 lie in the lowest 86% of that range.
    patterns: [randint/*int32/*high=1500000000*/*/distribution, randint/*int32/*high=1500000000*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [distribution]
