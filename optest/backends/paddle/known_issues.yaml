# Defects of Paddle on the CPU. A gradient is under a cotangent of 1 unless its reason names one.
# Docstrings often list fewer dtypes than the kernels take. A wrong result in such a dtype is listed,
# since nothing warns of it.
format: 2
device: cpu
seen_on: "3.3.1"
issues:
  - reason: >-
      The backward rule has only float32 accuracy: at 1 it gives 1.0833154733, not 1.0833154706.
    patterns: [gelu/float64/*/prim/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 1.0e-07

  - reason: >-
      Clips at -64, so [0, -100, -inf] gives [0, -64, -64] rather than itself.
    patterns:
      - log_softmax/float*/magnitude-large/*/output
      - log_softmax/float*/magnitude-wide-gap*/*/output
      - log_softmax/float*/*minus-inf*/*/output
      - log_softmax/float*/long-axis-*-heavy-ends/*/output
      - log_softmax/*/magnitude-largest
      - log_softmax/*/special-values-masked
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The decomposition raises on an axis of length 0, where eager mode returns an empty result.
    patterns:
      - softmax/*/empty-0x3-axis=0/prim
      - softmax/*/empty-3x0-axis=1/prim
      - log_softmax/*/empty-0x3-axis=0/prim
      - log_softmax/*/empty-3x0-axis=1/prim
    outcomes: [error]
    severity: minor
    exception:
      - 'ValueError: (InvalidArgument) Cannot perform reduction along an axis # that has a size of #. [Hint: Expected
      x.dims#.at('

  - reason: >-
      The vector loop clips a NaN away: in float32, a NaN or +inf followed by seven ones give eight weights of
      0.125, not NaN.
    patterns: [softmax/float32/*-nan*/*/output, softmax/float32/special-values-inf/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      relu(NaN) is 0, where its documented formula maximum(x, 0) and its decomposition give NaN.
    patterns:
      - relu/float*/*-nan/*/output
      - relu/bfloat16/*-nan/graph/output
      - relu/float*/crossed*values=nan/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      Through the decomposition, the gradient of a 0-d input has the shape (1,), not ().
    patterns:
      - relu/float*/zero-dim/prim/grad
      - maximum/float*/zero-dim/prim/grad
      - minimum/float*/zero-dim/prim/grad
      - hardsigmoid/float*/zero-dim/prim/grad
      - hardswish/float*/zero-dim/prim/grad
      - leaky_relu/float*/zero-dim/prim/grad
      - relu6/float*/zero-dim/prim/grad
      - logaddexp/float*/zero-dim/prim/grad
      - binary_cross_entropy/*/zero-dim/prim/grad
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      The backward rules omit the conjugate that eager mode takes: the gradient of x·x at 1j is 2j, not -2j.
    patterns:
      - multiply/complex*/*/prim/grad
      - divide/complex*/*/prim/grad
      - sigmoid/complex*/*/prim/grad
      - exp/complex*/*/prim/grad
      - tanh/complex*/*/prim/grad
      - sin/complex*/*/prim/grad
      - cos/complex*/*/prim/grad
      - log/complex*/*/prim/grad
      - sqrt/complex*/*/prim/grad
      - square/complex*/*/prim/grad
      - atan/complex*/*/prim/grad
      - expm1/complex*/*/prim/grad
      - reciprocal/complex*/*/prim/grad
      - vecdot/complex*/*/prim/grad
      - cumulative_prod/complex*/*/prim/grad
      - outer/complex*/*/prim/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, zero, number]
    max_relative_error: 500.0

  - reason: >-
      In the vector loop, sqrt(inf) is NaN, not inf, and sqrt(1e-40) is 0, not 1e-20. Negative subnormals give
      inf, not NaN.
    patterns: [sqrt/float32/*-inf/*/output, sqrt/float32/magnitude-subnormal/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf]

  - reason: >-
      The decomposition passes through float64: 94906267² is 9007199515875288, not 9007199515875289, and
      overflow does not wrap as it does in eager mode.
    patterns: [square/int*/*integer-edge*/prim/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Computes in float32: exp(1+0j) is 2.7182817459, not 2.7182818285.
    patterns:
      - exp/complex128/*/eager/output
      - exp/complex128/*/eager/grad
      - exp/complex128/*/graph/output
      - exp/complex128/*/graph/grad
      - exp/complex128/*/dynamic/output
      - exp/complex128/*/dynamic/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero, number]
    max_relative_error: 0.0003

  - reason: >-
      Overflows although the result fits: at 89+0.78125j it gives inf+infj, not 3.188e38+3.161e38j.
    patterns: [exp/complex64/*exp-overflow*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      Integers pass through float32: [[16777217]] times [[1]] gives 16777216, not 16777217.
    patterns:
      - matmul/int*/integer-edge-exact*/*/output
      - tensordot/int*/integer-edge-exact*/*/output
      - tensordot/int*/integer-edge-axes=*/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      (2, 1, 3, 4) times (3, 4, 5) is inferred as (2, 1, 3, 5), not (2, 3, 3, 5). The second operand's
      gradient raises, and the integer kernel writes past its output, then crashes or hangs.
    patterns: [matmul/*/broadcast-batch]
    outcomes: [wrong, error, crash, timeout]
    severity: critical
    symptom: [shape]

  - reason: >-
      The graph gives the result the input's dtype, though it is int64.
    patterns: [matrix_rank/*/*/*/infer]
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      Reducing an axis of length 0 returns memory that was never written, instead of raising.
    patterns:
      - amax/*/invalid-empty*/*/raises
      - amin/*/invalid-empty*/*/raises
      - argmax/*/invalid-empty*/*/raises
      - argmin/*/invalid-empty*/*/raises
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      Over several axes, but not all, of an input of rank 5 or more, the gradient is zeros or stray memory,
      where the extreme should get the cotangent.
    patterns:
      - max/float*/rank-5-axis=0,1/*/grad
      - max/float*/rank-6-axis=1,3,-1/*/grad
      - min/float*/rank-5-axis=0,1/*/grad
      - min/float*/rank-6-axis=1,3,-1/*/grad
    outcomes: [wrong]
    severity: critical

  - reason: >-
      With an even length, a NaN in a later row misplaces the gradient: in [[1, 2, 3, 4], [NaN, 1, 2, 3]] the
      first row gets [0.5, 0.5, 0, 0], not [0, 0.5, 0.5, 0].
    patterns: [median/float*/*-nan*/dynamic/grad, median/float*/worked-nan-in-a-later-row/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The graph gives the result the input's dtype, though it is bool.
    patterns:
      - all/int*/*/*/infer
      - all/float*/*/*/infer
      - all/complex*/*/*/infer
      - any/int*/*/*/infer
      - any/float*/*/*/infer
      - any/complex*/*/*/infer
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      The decomposition sums in the input's dtype: any([1, -1]) is the integer 0, not True.
    patterns: [any/int*/*/prim/output, any/float*/*/prim/output, any/complex*/*/prim/output]
    outcomes: [wrong]
    severity: critical
    symptom: [dtype, dtype and values]
    gives: [zero]

  - reason: >-
      The backward rule raises for a 0-d input with axis 0 or -1, which eager mode accepts. The gradient is 1.
    patterns:
      - sum/*/zero-dim-axis=0/prim/grad
      - sum/*/zero-dim-axis=-1/prim/grad
      - nansum/*/zero-dim-axis=0/prim/grad
      - nansum/*/zero-dim-axis=-1/prim/grad
      - mean/*/zero-dim-axis=0/prim/grad
      - mean/*/zero-dim-axis=-1/prim/grad
      - nanmean/*/zero-dim-axis=0/prim/grad
      - nanmean/*/zero-dim-axis=-1/prim/grad
      - prod/*/zero-dim-axis=0/prim/grad
      - prod/*/zero-dim-axis=-1/prim/grad
      - logsumexp/*/zero-dim-axis=0/prim/grad
      - logsumexp/*/zero-dim-axis=-1/prim/grad
    outcomes: [error]
    severity: critical
    exception:
      - 'IndexError: (OutOfRange) Your index # exceeds the number of elements in origin_dims#. [Hint: Expected k
      < origin_dims.si'
      - 'RuntimeError: (PreconditionNotMet) Required idx < shape.size#, but received #. [Hint: Expected idx < rank,
      but received'
      - 'ValueError: (InvalidArgument) The input tensor''s dimension should be equal to or greater than the axis''s
      size. But recei'
      - 'ValueError: InvalidArgumentError: The number # of elements of ''shape'' for # op must be greater than or
      equal to the rank'

  - reason: >-
      For a 0-d input with axis 0 or -1, the decomposition divides by a stray count: with axis 0 the mean of 2
      is inf, not 2.
    patterns: [mean/*/zero-dim-axis=0/prim/output, mean/*/zero-dim-axis=-1/prim/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, inf, zero, number]

  - reason: >-
      Gives NaN for [1, inf] and for [-inf, -inf], where the results are inf and -inf.
    patterns: [logsumexp/float*/*-inf*/*/output, logsumexp/float*/special-values-mixed/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Divides the product by each factor, so the gradient at [2, 0, 3] is [0, NaN, 0], not [0, 6, 0].
    patterns: [prod/float*/special-values-zero*/*/grad, prod/float*/*-lone-value/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Omits the conjugate that its other ops take: the gradient at [1j, 2+1j] is [2+1j, 1j], not [2-1j, -1j].
    patterns: [prod/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, zero, number]
    max_relative_error: 6.0

  - reason: >-
      With nothing to reduce, the result keeps its dtype, though the graph and the documents say int64.
    patterns: [reduce_as/int32/zero-dim/*/infer, reduce_as/int32/rank-same-shape/*/infer]
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      The backward rule raises when the target both lacks an axis and has one of length 1, as for (2, 3, 4) to
      (3, 1), where eager mode gives a gradient of ones.
    patterns: [reduce_as/*/broadcast-added-and-stretched/prim/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: (InvalidArgument) The number of elements # of ''shape'' for # op must be greater than or equal
      to the rank # o'

  - reason: >-
      With dtype=float64, the backward rule gives a float32 input a float64 gradient.
    patterns: [sum/float32/as-float64/prim/grad]
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      Segfaults on data without rows, where the result is empty.
    patterns:
      - segment_sum/*/empty
      - segment_mean/*/empty
      - segment_min/*/empty
      - segment_max/*/empty
      - segment_sum/*/crossed-empty*
      - segment_mean/*/crossed-empty*
      - segment_min/*/crossed-empty*
      - segment_max/*/crossed-empty*
    outcomes: [crash]
    severity: critical

  - reason: >-
      A NaN erases what precedes it in its segment: the minimum of [1, NaN, 2] is 2, neither NaN nor 1.
    patterns:
      - segment_min/float*/*-nan*/*/output
      - segment_min/float*/special-values-mixed/*/output
      - segment_max/float*/*-nan*/*/output
      - segment_max/float*/special-values-mixed/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      Accumulates in float16: 4,096 times 0.125 sums to 256, not 512.
    patterns:
      - segment_sum/float16/long-axis*/*/output
      - segment_mean/float16/long-axis*/*/output
      - segment_mean/float16/vector-tail-67/*/output
      - index_add/float16/long-axis-one-place/*/output
      - segment_sum/float16/crossed*/*/output
      - segment_mean/float16/crossed*/*/output
      - index_add/float16/crossed*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      A static program crashes on an empty input with an axis, where eager mode returns an empty result.
    patterns:
      - unique/*/empty-axis=*/graph/output
      - unique/*/empty-axis=*/dynamic/output
      - unique_consecutive/*/empty-axis=*/graph/output
      - unique_consecutive/*/empty-axis=*/dynamic/output
    outcomes: [crash]
    severity: critical

  - reason: >-
      The graph says float32 for the int64 inverse, for unique's values whatever their dtype, and for
      unique_consecutive's int64 counts.
    patterns:
      - unique/int*/*/*/infer
      - unique/float64/*/*/infer
      - unique/float32/*return_inverse=true*/*/infer
      - unique/float32/worked/*/infer
      - unique/float32/rank-3*/*/infer
      - unique/float32/zero-dim*/*/infer
      - unique_consecutive/*/*return_*=true*/*/infer
      - unique_consecutive/*/worked/*/infer
      - unique_consecutive/*/rank-3*/*/infer
      - unique_consecutive/*/zero-dim/*/infer
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      For [3, NaN, 1], the NaN gets the index 0, the count 0 and an uninitialised inverse, not 1, 1 and 2.
    patterns:
      - unique/float*/special-values-nan-return_*/*/output
      - unique/float*/crossed*return_*values=nan/*/output
    outcomes: [wrong]
    severity: critical

  - reason: >-
      A NaN breaks the sort of slices: [[1, 1], [NaN, 1], [1, 1]] keeps [1, 1] twice.
    patterns: [unique/float*/special-values-nan-axis=*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [shape]

  - reason: >-
      A leading NaN is emitted twice, which can overrun the output: [NaN, 1, 1] gives [NaN, NaN, 1], not [NaN,
      1].
    patterns:
      - unique_consecutive/float*/special-values-nan-first/*/output
      - unique_consecutive/float*/special-values-nan-filled/*/output
      - unique_consecutive/float*/long-axis-*-nan/*/output
    outcomes: [wrong, crash]
    severity: critical
    symptom: [shape]

  - reason: >-
      The second backward pass omits conjugates that the first takes: for square at 1, along 1j, it gives 2j,
      not -2j, and for acos at 1+1j, along 1, 0.325-0.271j, not 0.325+0.271j.
    patterns:
      - acos/complex*/ordinary*/eager/grad2
      - cos/complex*/ordinary*/eager/grad2
      - exp/complex*/ordinary*/eager/grad2
      - log/complex*/ordinary*/eager/grad2
      - sigmoid/complex*/ordinary*/eager/grad2
      - sin/complex*/ordinary*/eager/grad2
      - square/complex*/ordinary*/eager/grad2
      - tanh/complex*/ordinary*/eager/grad2
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      Takes the slope as 1 / sqrt(x² - 1), which has the wrong sign where the real part is negative: at -1+1j
      the gradient is 0.352-0.569j, not -0.352+0.569j.
    patterns: [acosh/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      The backward rule gives zero for complex input: at -1+1j the gradient is 0, not -0.5-0.5j.
    patterns: [angle/complex*/*/prim/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      With unknown extents it does not broadcast: (5, 1) with (5, 67) gives the shape (5, 1), not (5, 67), and
      other pairs raise.
    patterns: [atan2/*/broadcast-*/dynamic, atan2/*/long-axis-shared-*/dynamic]
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape, values]
    exception:
      - 'ValueError: InvalidArgumentError: The expanded size # for non-existing dimensions must be positive for
      # op. [Hint: Expe'
    gives: [nan, zero, number]

  - reason: >-
      Multiplies an overflowed exp(x) by zero: in float32, the gradient at 100 is NaN, not 1.
    patterns: [celu/float*/*-large*/*/grad, celu/float*/*-exp-overflow*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      The decomposition multiplies an overflowed exp(x) by zero: in float32, the gradient at 100 is NaN, not
      1.
    patterns:
      - elu/float*/worked/prim/grad
      - elu/float*/*-large*/prim/grad
      - elu/float*/*-exp-overflow*/prim/grad
      - elu/bfloat16/*-large*/prim/grad
      - elu/bfloat16/*-exp-overflow*/prim/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      exp(-x) overflows in the backward pass: the gradient at -13,000 is NaN, not 0.
    patterns: [silu/float*/*-large/*/grad, silu/float*/*-exp-overflow*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      The decomposition loses NaN: between -0.5 and 1.5 it gives 1.5, where eager mode gives NaN.
    patterns: [clip/float*/worked/prim/output, clip/float*/*-nan*/prim/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      The lowest int32 or int64 over -1 kills the process with SIGFPE, where any result or an exception would
      do.
    patterns:
      - floor_divide/int*/integer-edge-undefined
      - remainder/int*/integer-edge-undefined
      - trunc_divide/int*/integer-edge-undefined
    outcomes: [crash]
    severity: critical

  - reason: >-
      Integers pass through a float: in int32, fmax(16777217, 0) is 16777216, and fmax(-2147483648,
      2147483647) is -2147483648.
    patterns: [fmax/int*/*integer-edge/*/output, fmin/int*/*integer-edge/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      Keeps an x that equals the threshold: hardshrink(0.5) is 0.5, where its documented formula gives 0.
    patterns: [hardshrink/float*/worked/*/output, hardshrink/float*/ties*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Its constants are rounded to float32: hardsigmoid(1.5) with the slope 1/6 is 0.75000000745, not 0.75,
      and selu(1) is 1.0507010221, not 1.0507009874.
    patterns: [hardsigmoid/float64, selu/float64]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 5.0e-07

  - reason: >-
      The decomposition takes x and slope·x for a tie at an infinity: with the slope 0.125, the gradient at
      -inf is 0.5625, not 0.125.
    patterns: [leaky_relu/float*/*-inf*/prim/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0

  - reason: >-
      log_sigmoid(-inf) is NaN, not -inf.
    patterns: [log_sigmoid/float*/worked/*/output, log_sigmoid/float*/*-inf/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      softshrink(inf) is NaN, not inf.
    patterns: [softshrink/float*/worked/*/output, softshrink/float*/*-inf*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      The backward pass segfaults when only the weight needs a gradient, which for x = [[-2]] is -2.
    patterns: [prelu/*/ordinary-grad-of-weight/*/grad]
    outcomes: [crash]
    severity: critical

  - reason: >-
      Takes an unknown number of slopes for a single one, and then raises that it is -1, on input that eager
      mode takes.
    patterns: [prelu/*/*/dynamic]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: (InvalidArgument) For mode ''all'', size of weight Alpha must be one. But received alpha''s
      size: #. [Hint: Exp'

  - reason: >-
      Can loop for ever on the lowest integer, whose magnitude wraps: in int32, gcd(6, -2147483648) never
      returns, where it is 2.
    patterns: [gcd/int*/*integer-edge*, lcm/int*/*integer-edge*]
    outcomes: [timeout]
    severity: critical

  - reason: >-
      Reshapes to, or fills, the input's static shape, and so raises when that has unknown extents, as for
      signbit of a matrix, where eager mode returns the result.
    patterns:
      - gcd/*/*/dynamic
      - lcm/*/*/dynamic
      - isin/*/*/dynamic
      - signbit/*/*/dynamic
      - quantile/*/*keepdims=true*/dynamic
    outcomes: [error]
    severity: critical
    exception:
      - 'AssertionError: Only one dimension value of ''shape'' in reshape can be #. But received shape# is also
      #. # N = x.shape##'
      - 'AssertionError: The index of # in `shape` must be less than the input tensor X''s dimensions. But received
      shape# = #, X'''
      - 'TypeError: (InvalidType) Check data type error for op: searchsorted, input: sorted_sequence, sorted_sequence.dtype:
      #, a'
      - 'ValueError: All elements in ``shape`` must be positive when it''s a list or tuple'
      - 'ValueError: InvalidArgumentError: Broadcast dimension mismatch. Operands could not be broadcast together
      with the shape'
      - 'ValueError: math domain error'

  - reason: >-
      Multiplies before it divides, which overflows: in int32, lcm(2147483646, -7) is 306783376, not
      2147483646.
    patterns: [lcm/int*/*integer-edge/*/output]
    outcomes: [wrong]

  - reason: >-
      Floats that differ by less than 1e-15 count as equal: 0 == 1e-16 is True, not False.
    patterns:
      - heaviside/float*/magnitude-mixed/prim/output
      - heaviside/float*/*smallest/prim/output
      - equal/*/magnitude-mixed/*/output
      - equal/*/*smallest/*/output
      - not_equal/*/magnitude-mixed/*/output
      - not_equal/*/*smallest/*/output
      - isin/*float*/magnitude-subnormal/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Squares its operands: in float32, hypot(3e20, 4e20) is inf, not 5e20, and tiny ones give 0. hypot(inf,
      NaN) is NaN, not inf.
    patterns:
      - hypot/float*/*-nan/*/output
      - hypot/float*/*-inf/*/output
      - hypot/float*/*-largest/*/output
      - hypot/float*/*-smallest/*/output
      - hypot/float*/magnitude-mixed/*/output
      - hypot/float*/worked/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      Its tolerance grows infinite with y: isclose(1.5, inf) and isclose(inf, -inf) are True. Its documented
      formula allows that, but numpy.isclose, to which its documents liken it, gives False.
    patterns: [isclose/float*/*-inf*/*/output, isclose/float*/crossed*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Forms 2 to the exponent first, which overflows: in float32, ldexp(0, 200) is NaN, not 0.
    patterns: [ldexp/*/magnitude-far-exponent*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      A tensor weight silently gets no gradient: from 2 to -2 it should be -4.
    patterns: [lerp/float*/*/eager/grad, lerp/float*/*/graph/grad, lerp/float*/*/dynamic/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [detached]

  - reason: >-
      logaddexp(-inf, -inf) is NaN, not -inf.
    patterns:
      - logaddexp/float*/worked/*/output
      - logaddexp/float*/*-inf/*/output
      - logaddexp/bfloat16/*-inf/graph/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      The backward rule multiplies 0 by log(0): the exponent's gradient at (0, 1) is NaN, where eager mode
      gives 0.
    patterns:
      - pow/*float*/*-one/prim/grad
      - pow/*float*/*-zero/prim/grad
      - pow/*float*/*-domain-edge/prim/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      For an empty input, the kernel's dtype is not the one that the graph states: bincount with float32
      weights gives int64, not float32, and histogram gives float32, not int64.
    patterns: [bincount/*/empty*/*/infer, histogram/*/empty*/*/infer]
    outcomes: [wrong]
    severity: minor
    symptom: [dtype]

  - reason: >-
      The backward rule raises along an axis of length 0, where the gradient is empty.
    patterns: [diff/*/empty-*/prim/grad]
    outcomes: [error]
    severity: minor
    exception:
      - 'ValueError: (InvalidArgument) Each value of attribute ''shape'' is expected to be no less than #. But received:
      shape# = #'

  - reason: >-
      Takes the axis -3 of a matrix for axis 0, instead of raising.
    patterns: [diff/*/invalid-axis=-3/*/raises]
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      Mishandles values that are not finite: [-inf, 1] starts with -3.4e38, not -inf, [1, NaN] ends in 1.693,
      not NaN, and [inf, inf] in NaN, not inf.
    patterns:
      - logcumsumexp/float*/*-nan*/*/output
      - logcumsumexp/float*/*-inf*/*/output
      - logcumsumexp/float*/special-values-mixed/*/output
      - logcumsumexp/float*/worked/*/output
      - logcumsumexp/float*/crossed*values=masked*
      - logcumsumexp/float*/crossed*values=nan*
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, zero, number]

  - reason: >-
      With unknown extents a NaN is not passed on: the quantile 0.5 of [1, NaN, 2, 3] is 3, where eager mode
      gives NaN.
    patterns: [quantile/float*/special-values-nan*/dynamic/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The gradient of a complex sign is zero, though x / abs(x) turns with x: at 1j it should be 1.
    patterns: [sign/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      With unbiased=False, the deviation of one element is always 0, yet its gradient is NaN, not 0.
    patterns: [std/float*/vector-tail-1/*/grad, std/float*/crossed*=1*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      Divides by a cosine that has overflowed: in complex64, the gradient at 1+130j is NaN, not 0.
    patterns: [tan/complex*/*-large/*/grad, tan/complex*/*-exp-overflow*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Integers pass through float64: 9223372036854775806 gives -9223372036854775808, not itself.
    patterns: [trunc/int64/*integer-edge*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      The graph calls the values float32, where they have the input's dtype: int64 input gives int64 values.
    patterns:
      - unique_counts/int*/*/*/infer
      - unique_counts/float64/*/*/infer
      - unique_values/int*/*/*/infer
      - unique_values/float64/*/*/infer
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      A NaN gets the count 0, not 1.
    patterns: [unique_counts/float*/*-nan*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      With the axis 0 or -1, the norm of a 0-d -2 is 0 or a segfault, not 2.
    patterns: [vector_norm/*/zero-dim-axis=*]
    outcomes: [wrong, error, crash]
    severity: critical

  - reason: >-
      Takes the root with 1/3 rounded to float32: in float64, the norm of order 3 of [3, 4, 5] is 6.00000032,
      not 6.
    patterns: [vector_norm/float64/*ord=3*, vector_norm/complex128/*ord=3*]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 1.0e-06

  - reason: >-
      Over several axes, the count of nonzero elements has the gradient 1, not 0.
    patterns: ['vector_norm/*/*axis=-1,0-ord=0/*/grad']
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The decomposition leaves out the magnitude: the norm of order inf of [-2, 1] is 1, not 2. For a matrix
      with axis=None, the backward rule gives NaN for each row without the extreme, not 0.
    patterns: [vector_norm/*/*ord=*inf*/prim]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, inf, zero, number]

  - reason: >-
      Far below zero the float32 slope is wrong: NaN at -9.1, not 103.25, and -0.048 at -20.25, not 19.69.
    patterns: [digamma/float32/magnitude-saturating/*/grad, digamma/float32/*-exp-overflow*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, zero, number]
    max_relative_error: 3.0

  - reason: >-
      Overflows with exp(x), although the result fits: in float32, i0(89) is inf, not 1.90e37.
    patterns: [i0/*/*exp-overflow*, i1/*/*exp-overflow*]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf]

  - reason: >-
      In a static program π is rounded to float32: sinc(1.5) is -0.2122065849, not -0.2122065908.
    patterns: [sinc/float64/*/graph, sinc/float64/*/dynamic, sinc/float64/*/prim]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.0003

  - reason: >-
      Turns every NaN into 1: sinc(NaN) is 1, not NaN, and sinc(inf) is 1, neither NaN nor its limit of 0.
    patterns: [sinc/float*/*-nan/*/output, sinc/float*/*-inf/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      A static program gives an empty batch a negative extent, and raises where eager mode returns an empty
      result.
    patterns: [topk/*/empty-*/graph/output, topk/*/empty-*/dynamic/output]
    outcomes: [error]
    severity: minor
    exception: ['ValueError: negative dimensions are not allowed']

  - reason: >-
      Adds 1e-12 to the norm that the gradient divides by: in float64, [3e-9, 4e-9] gets [0.59988, 0.79984],
      not [0.6, 0.8].
    patterns:
      - vector_norm/*/magnitude-small/*/grad
      - vector_norm/*/vector-tail-1/*/grad
      - vector_norm/*/zero-dim*/*/grad
      - matrix_norm/float64/ordinary-order-1/*/grad
      - matrix_norm/float64/magnitude-small/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.0005

  - reason: >-
      The orders ±inf lose a NaN: for [1, NaN, 2] both give 2, where the norm is NaN.
    patterns: [vector_norm/*/special-values-nan-ord=*inf/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Forms (1 + x) / 2 first, and so loses small inputs: in float32, erfinv(1e-8) is 0, not 8.86e-9.
    patterns: [erfinv/float*/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.1

  - reason: >-
      Outside [-1, 1], where no inverse exists, it gives an infinity: erfinv(2) is inf, not NaN.
    patterns:
      - erfinv/float*/*-inf/*/output
      - erfinv/float*/*-outside-domain/*/output
      - erfinv/float*/*-saturating/*/output
      - erfinv/float*/*-exp-overflow*/*/output
      - erfinv/float*/*-large/*/output
      - erfinv/float*/ties/*/output
      - erfinv/float*/worked/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      A NaN erases what precedes it in its window: the largest of [2, NaN, 1] is 1, neither NaN nor 2.
    patterns: [max_pool/*/*-nan*/*/output, max_pool/*/special-values-mixed/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      Loses NaN: a window of only NaN gives the lowest finite value, -3.4e38 in float32, not NaN.
    patterns:
      - adaptive_max_pool/*/*-nan*/*/output
      - adaptive_max_pool/*/special-values-mixed/*/output
      - adaptive_max_pool/float*/crossed*values=nan*
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      A window of -inf gives the lowest finite value, -3.4e38 in float32, not -inf.
    patterns:
      - max_pool/*/*-minus-inf*/*/output
      - adaptive_max_pool/*/*-minus-inf*/*/output
      - adaptive_max_pool/float*/crossed*values=lowest*
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Takes a vector instead of raising: eager mode returns an empty result, and a static program a
      meaningless number.
    patterns: [det/*/invalid-vector/*/raises]
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      For an empty input the eigenvalues are complex, where they are otherwise real.
    patterns: [eigh/complex*/empty-*/*/output, eigvalsh/complex*/empty-*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [dtype]

  - reason: >-
      With an unknown number of rows it raises that padding_idx is out of range, though none is given. Eager
      mode returns the indexed rows.
    patterns:
      - embedding/*/zero-dim/dynamic
      - embedding/*/empty-*indices/dynamic
      - embedding/*/rank-unit-*/dynamic
    outcomes: [error]
    severity: critical
    exception: ['ValueError: padding_idx must be within #']

  - reason: >-
      Accumulates a row's gradient in the half type: in float16, 4,096 cotangents of 1 give 2,048.
    patterns: [embedding/*float16/long-axis-one-row/*/grad, embedding/*float16/crossed*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Takes an unknown extent for -1 when it cuts or pads: for n=8, a signal of length 17 gives 26
      frequencies, not 8. The gradient is zeros or stray memory.
    patterns:
      - fft/*/*-n=*/dynamic
      - ifft/*/*-n=*/dynamic
      - rfft/*/*-n=*/dynamic
      - irfft/*/*-n=*/dynamic/grad
      - hfft/*/*-n=*/dynamic/grad
      - ihfft/*/*-n=*/dynamic
      - fftn/*/*-s=*/dynamic
      - ifftn/*/*-s=*/dynamic
      - rfftn/*/*-s=*/dynamic
      - irfftn/*/*-s=*/dynamic
    outcomes: [wrong, error]
    severity: critical

  - reason: >-
      For a signal of unknown length the graph states one frequency, where 4 samples give 3. So the backward
      pass rejects a cotangent declared with the true length.
    patterns:
      - rfft/*/*/dynamic/infer
      - rfft/*/*/dynamic/grad
      - ihfft/*/*/dynamic/infer
      - ihfft/*/*/dynamic/grad
      - rfftn/*/*/dynamic/infer
      - rfftn/*/*/dynamic/grad
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape]
    exception:
      - 'ValueError: The shape of grad_output# paddle.Size(#) should be the same as the shape of output# paddle.Size(#)'

  - reason: >-
      With NumPy 2.4, shifting a single axis raises a SystemError in eager mode, even for [1, 2, 3].
    patterns:
      - fftshift/*/worked/eager
      - fftshift/*/rank-1/eager
      - fftshift/*/*axes=-1/eager
      - ifftshift/*/worked/eager
      - ifftshift/*/rank-1/eager
      - ifftshift/*/*axes=-1/eager
      - ifftshift/*/crossed*/eager
      - fftshift/*/crossed*/eager
    outcomes: [error]
    severity: critical
    exception: ["SystemError: <built-in function roll> returned a result with an exception set"]

  - reason: >-
      Takes the variance as E[x²] - E[x]², which cancels: in float32, the first of 10000 to 10003 gives
      -474.3, not -1.3416.
    patterns:
      - group_norm/float*/worked
      - group_norm/float*/*large-mean
      - group_norm/float*/*large-mean-bare/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The backward rule does not undo broadcasting: values of shape (3,) get a gradient of shape (2, 3).
    patterns: [index_put/*/broadcast-rows/prim/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      Under a cotangent of known length, the backward rule raises that its indices outnumber its updates: [1,
      2, 3] with the mask [True, False, True] should get [1, 0, 1], as in eager mode.
    patterns: [masked_select/*/*/prim/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: InvalidArgumentError: The first dimension size of Input(Index) should be no greater than Input(Updates),
      but'

  - reason: >-
      The Frobenius norm squares complex elements, not their magnitudes: [[3j, 4]] gives the complex 2.646,
      not the real 5. Its gradient is wrong too, or raises.
    patterns: [matrix_norm/complex*/*/*/output, matrix_norm/complex*/*/*/grad]
    outcomes: [wrong, error]
    severity: critical
    symptom: [dtype, dtype and values, values]
    exception:
      - 'ValueError: InvalidArgumentError: The type of data we are trying to retrieve (#) does not match the type
      of data (#) cur'
    gives: [zero, number]
    max_relative_error: 5.0

  - reason: >-
      Rejects an unknown extent as a negative size, and so raises on a 2×2 matrix whose power eager mode
      returns.
    patterns: [matrix_power/*/*/dynamic]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: (InvalidArgument) The size of Input(X) should greater than or equal to #. [Hint: Expected dims[i]
      >= #, but'

  - reason: >-
      An output of one pixel is not the centre that its documented half-pixel coordinates give: the bilinear
      mode takes 1 to 9 in a 3×3 image to 1, not 5.
    patterns: ["resize/*/*size=1,1", "resize/*/*size=1,1-mode=cubic", "resize/*/crossed*size=1,1*"]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Computes coordinates in float32: in float64, [0, 1] stretched to four pixels with aligned corners has
      0.33333334327, not 1/3.
    patterns: [resize/float64]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.007

  - reason: >-
      In a static program the scale is rounded to float32: in float64, with two features, a weight of
      0.6697615493 comes out as 0.6697615467.
    patterns:
      - scaled_dot_product_attention/float64/worked/graph
      - scaled_dot_product_attention/float64/worked/prim
      - scaled_dot_product_attention/float64/ordinary-precise-scale/graph
      - scaled_dot_product_attention/float64/ordinary-precise-scale/prim
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 4.0e-07

  - reason: >-
      amax and amin keep a NaN in x but lose one in src: x [1, NaN] with src [NaN, 1] gives [1, NaN], not
      [NaN, NaN].
    patterns:
      - scatter_reduce/*/special-values-nan-reduce=a*-in-src/*/output
      - scatter_reduce/*/worked-nan/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The backward pass segfaults when only one of the two inputs needs a gradient. For [[2]] and [[4]] those
      are -1 and 0.5.
    patterns: [solve/*/ordinary-grad-of-x*/*/grad]
    outcomes: [crash]
    severity: critical

  - reason: >-
      For complex input the backward pass raises on most batches, and is otherwise wrong: through U·S·Vᴴ,
      which is x, at [[1, 2], [3j, 4]] the cotangent [[1, 0], [0, 0]] comes back starting with 0.769-0.010j,
      not 1.
    patterns:
      - svd/complex*/*/*/grad
      - matrix_norm/complex*/*ord=nuc/*/grad
      - matrix_norm/complex*/*ord=2/*/grad
      - matrix_norm/complex*/*ord=-2/*/grad
      - matrix_norm/complex*/crossed*ord=*/*/grad
    outcomes: [wrong, error]
    severity: critical
    symptom: [values]
    exception: ["TypeError: (InvalidType) Check data type error for op: max, input: x, x.dtype: #, and expected_dtype: #, #, #, #, #, (at", "TypeError: (InvalidType) Check data type error for op: min, input: x, x.dtype: #, and expected_dtype: #, #, #, #, #, (at", "ValueError: (InvalidArgument) Broadcast dimension mismatch. Operands could not be broadcast together with the shape of X", "ValueError: (InvalidArgument) In operator matmul, the # dimension of Input(X) must be equal to the # dimension of Input(", "ValueError: InvalidArgumentError: Broadcast dimension mismatch. Operands could not be broadcast together with the shape", "ValueError: InvalidArgumentError: In operator matmul, the # dimension of Input(X) must be equal to the # dimension of In", "ValueError: InvalidArgumentError: The type of data we are trying to retrieve (#) does not match the type of data (#) cur"]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      The graph calls the singular values complex, though they are real.
    patterns: [svd/complex*/*/*/infer]
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      Flattens the batch axes: an input of shape (3, 2, 4, 4) gives (6, 4), not (3, 2, 4).
    patterns: [svdvals/*/rank-4]
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      For an empty result, the decomposition takes along the first axis. With no indices the shape is (0, 4),
      not (3, 0), and nine columns of a 0 by 17 matrix give None, the shape (9, 17) or an exception, by what
      ran before, not the shape (0, 9).
    patterns: [take/*/empty-*indices/prim/output, take/*/empty-axis-0-of-x/prim/output]
    outcomes: [wrong, error]
    severity: minor
    symptom: [shape]
    exception:
      - 'RuntimeError: (PreconditionNotMet) Tensor''s dimension is out of bound.Tensor''s dimension must be equal
      or less than the'

  - reason: >-
      Eager mode rejects int8 indices, but the decomposed form runs and computes nothing. A (2, 5) input at
      [1, 0, 1] on axis 1 gives None, where it should raise.
    patterns: [take/*/integer-edge-indices-int8*/prim/output]
    outcomes: [wrong]

  - reason: >-
      The forward pass takes negative indices, but the backward pass writes outside the gradient for them: [1,
      2, 3] at [-1, -3] kills the process, where it should get [1, 0, 1].
    patterns: [take/*/worked-negative/*/grad, take/*/integer-edge-indices-*-negative/*/grad]
    outcomes: [wrong, crash]
    severity: critical

  - reason: >-
      With int8 indices, which it neither documents nor rejects, it returns memory that it never wrote and a
      gradient of 0. [10, 20, 30] at [2, 0] should give [30, 10], or raise as index_select does.
    patterns: [take_along_axis/*/integer-edge-indices-int8*]
    outcomes: [wrong]
    severity: critical

  - reason: >-
      The graph gives the result the input's shape, not (2, *batch). So the backward pass refuses a cotangent
      of the true shape, and indexing the result raises for an empty batch or a single 1×1 matrix.
    patterns: [slogdet/*/*/graph, slogdet/*/*/dynamic, slogdet/*/*/prim]
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape]
    exception:
      - 'IndexError: slice_item # at dim # should be >= # and < x.shape#: #'
      - 'ValueError: The shape of grad_output# paddle.Size(#) should be the same as the shape of output# paddle.Size(#)'

  - reason: >-
      A complex sign gets no gradient, though it turns with the matrix: at [[2j]] that is 0, not 0.5.
    patterns: [slogdet/complex*/*/eager/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      At a logit of exactly 0 two subgradients disagree: with the target 1 the gradient is -1.5, not -0.5.
    patterns:
      - binary_cross_entropy_with_logits/*/worked/*/grad
      - binary_cross_entropy_with_logits/*/special-values-zero*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Clips the shifted logits at -64: the loss of [0, -200, 0] for class 1 is 64.69, not 200.69.
    patterns:
      - cross_entropy/float*/worked/*/output
      - cross_entropy/float*/magnitude-large/*/output
      - cross_entropy/float*/magnitude-wide-gap*/*/output
      - cross_entropy/float*/*-minus-inf*/*/output
      - cross_entropy/float*/long-axis-*-heavy-ends/*/output
      - cross_entropy/float*/magnitude-large-together/*/output
      - cross_entropy/*/magnitude-largest
      - cross_entropy/*/special-values-masked
      - soft_cross_entropy/float*/magnitude*/*/output
      - soft_cross_entropy/float*/*-minus-inf*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [shape, values]
    gives: [zero, number]

  - reason: >-
      The vector loop of its softmax clips a NaN away: the loss of a NaN and 15 ones is 2.77, not NaN.
    patterns:
      - cross_entropy/float32/*-nan*/*/output
      - cross_entropy/float32/special-values-inf*/*/output
      - soft_cross_entropy/float32/*-nan*/*/output
      - soft_cross_entropy/float32/special-values-inf*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [shape, values]
    gives: [zero, number]

  - reason: >-
      In a static program the input silently gets no gradient, where it should get the cotangent's diagonal.
      Eager mode raises.
    patterns: [diag_embed/*/*/graph/grad, diag_embed/*/*/dynamic/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [detached]

  - reason: >-
      The value passes through float64: 9007199254740993 fills as 9007199254740992.
    patterns:
      - full_like/int64/integer-edge-fill/*/output
      - masked_fill/int64/integer-edge-value/graph/output
      - masked_fill/int64/integer-edge-value/dynamic/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-15

  - reason: >-
      The backward pass raises for a single vector, which the forward pass returns as it is. The gradient is
      1.
    patterns: [meshgrid/*/rank-1/*/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: (InvalidArgument) Number of Inputs(Out@GRAD) should be larger than # received Inputs(Out@GRAD)''
      size = # . ['

  - reason: >-
      In float64, a sum or a mean with an ignored target corrupts the heap: four rows with the targets [0, 0,
      0, -100], of which three should count, abort the process then or later. At times it gives the shape (0,)
      instead, not ().
    patterns: [nll_loss/float64/*reduction=*]
    outcomes: [wrong, crash]
    severity: critical

  - reason: >-
      Takes an unknown number of classes for -1, and raises that it is invalid, on input that eager mode
      takes.
    patterns: [nll_loss/*/empty*/dynamic, nll_loss/*/rank-unit-*/dynamic]
    outcomes: [error]
    severity: critical
    exception: ['ValueError: Expected # or more classes (got num classes#)']

  - reason: >-
      The second backward pass pads with the constant again, so the padding's derivative is 1, not 0.
    patterns: [pad/*/ordinary-value=1/eager/grad2, pad/*/ordinary-precise-value/eager/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      The backward rule raises for [1:] of an axis of length 0, where eager mode gives an empty gradient.
    patterns: [slice/*/empty-0x4x5/prim/grad]
    outcomes: [error]
    severity: minor
    exception:
      - 'ValueError: (InvalidArgument) Each value of attribute ''shape'' is expected to be no less than #. But received:
      shape# = #'

  - reason: >-
      Overlapping windows overwrite each other's gradients instead of adding them: the middle of [1, 2, 3]
      gets 1, not 2.
    patterns: [sliding_window_view/*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      Takes the axis -6 of an input of rank 3, instead of raising.
    patterns: [sliding_window_view/*/invalid-axis=-6/*/raises]
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      Multiplies unknown extents as if each were -1: (2, 3) with (3, 4) over one axis raises, where the result
      has the shape (2, 4), and (3, 0) with (2,) over none, with only the 3 unknown, gives (1, 0, 2), not (3,
      0, 2).
    patterns: [tensordot/*/*/dynamic]
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape]
    exception:
      - 'AssertionError: Each dimension value of ''shape'' in reshape must not be negative except one unknown dimension.
      But receiv'
      - 'AssertionError: Only one dimension value of ''shape'' in reshape can be #. But received shape# is also
      #. # N = x.shape##'
      - 'ValueError: InvalidArgumentError: The ''shape'' in ReshapeOp is invalid. The input tensor X''size must
      be equal to the capa'

  - reason: >-
      The second backward pass of a product omits a conjugate: for x·y at 1, along 1j, the mixed derivative is
      1j, not -1j.
    patterns:
      - tensordot/complex*/ordinary*/eager/grad2
      - vecdot/complex*/ordinary*/eager/grad2
      - multiply/complex*/ordinary*/eager/grad2
      - divide/complex*/ordinary*/eager/grad2
      - matmul/complex*/ordinary*/eager/grad2
      - outer/complex*/ordinary*/eager/grad2
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      Computes with an unknown extent as if it were -1: at stride 2, the graph states the length 1 for a
      result of 5 when only the kernel is unknown, and 0 for an unknown input with output_padding.
    patterns: [conv_transpose/*/*output_padding=*/dynamic/infer, conv_transpose/*/worked/dynamic/infer]
    outcomes: [wrong]
    severity: major
    symptom: [shape]

  - reason: >-
      Starts from float32's lowest value even in float64: a window whose largest is -3e307 gives -3.4e38.
    patterns:
      - max_pool/float64/magnitude-largest/*/output
      - adaptive_max_pool/float64/magnitude-largest/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]

  - reason: >-
      With a tensor exponent, it conjugates the cotangent as well as the slope: for (1+1j)² under 1j the
      gradient is -2-2j, not 2+2j. The backward rule conjugates neither.
    patterns: [pow/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 30.0

  - reason: >-
      With a tensor exponent, integers pass through float64: 13 ** 16 is 665416609183179904, not
      665416609183179841.
    patterns: [pow/int64/ordinary-wide/*/output, pow/int64/*integer-edge/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      The weight and the bias get gradients only together: on [1, 2, 4], the bias alone silently gets none,
      not 3. instance_norm also raises when x needs no gradient.
    patterns:
      - batch_norm/*/ordinary-no-bias/*/grad
      - batch_norm/*/ordinary-no-weight/*/grad
      - batch_norm/*/*-grad-of-bias/*/grad
      - batch_norm/*/*-grad-of-weight/*/grad
      - instance_norm/*/ordinary-no-bias/*/grad
      - instance_norm/*/ordinary-no-weight/*/grad
      - instance_norm/*/*-grad-of-bias/*/grad
      - instance_norm/*/*-grad-of-weight/*/grad
      - batch_norm/*/crossed*weight=none*/*/grad
      - batch_norm/*/crossed*bias=none*/*/grad
      - instance_norm/*/crossed*weight=none*/*/grad
      - instance_norm/*/crossed*bias=none*/*/grad
    outcomes: [wrong, error]
    severity: critical
    symptom: [detached, dtype and values, values]
    exception: ["ValueError: (InvalidArgument) The X@GRAD in InstanceNormGradInferMeta can't be nullptr. [Hint: Expected x_grad != nullpt", "ValueError: InvalidArgumentError: The X@GRAD in InstanceNormGradInferMeta can't be nullptr. [Hint: Expected x_grad != nu"]
    gives: [nan, zero, number]

  - reason: >-
      The backward pass segfaults when one input needs a gradient and the other does not: in the cross product
      of [1, 0, 0] and [0, 1, 0], the first should get [1, 0, -1].
    patterns: [cross/*/ordinary-grad-of-x*/*/grad, grid_sample/*/*-grad-of-grid/*/grad]
    outcomes: [crash]
    severity: critical

  - reason: >-
      The backward pass takes cubic time where linear would do: 1,000 elements take eight times as long as
      500, and a complex input of shape (4099, 2) over 40 s.
    patterns: [cumulative_prod/*/long-axis-4099*/*/grad, cumulative_prod/*/crossed*/*/grad]
    outcomes: [timeout]
    severity: critical

  - reason: >-
      Gives a zero gradient for any determinant near zero: at [[1, 2], [2, 4]] it should be the cofactors [[4,
      -2], [-2, 1]], and at 1e-7 times the 2×2 identity that matrix itself.
    patterns: [det/*/worked-singular*/*/grad, det/*/magnitude-small/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      In a batch, every matrix gets the first one's cotangent for its eigenvalues: two of diag(1, 2) under [1,
      0] and [0, 1] both get diag(1, 0), where the second should get diag(0, 1).
    patterns: [eigh/*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      In a batch, the cotangents of different matrices are mixed: two of diag(1, 2) under [1, 2] and [3, 4]
      both get diag(1, 4), not diag(1, 2) and diag(3, 4).
    patterns: [eigvalsh/*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 5.0

  - reason: >-
      The backward rule drops an axis of length 1: an operand of shape (2, 1, 17) gets a gradient of shape (2,
      17).
    patterns: ['einsum/*/*equation=...j,j/prim/grad']
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      Without a weight, the gradient of x is wrong: at [1, 2, 4] under [1, 0, 0] it starts with 0.496, not
      0.229.
    patterns:
      - group_norm/*/ordinary-no-weight/*/grad
      - group_norm/*/rank-5/*/grad
      - group_norm/*/*-bare/*/grad
      - group_norm/*/ordinary-bare-*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Recovers the normalised x from the output as (y - bias) / weight: at [1, 2, 4] under [1, 0, 0], a weight
      of 0 or a float32 bias of 1e8 gives the weight the gradient 0, not -1.069.
    patterns:
      - group_norm/*/magnitude-large*-in-bias/*/grad
      - group_norm/*/*-zero*-in-weight*/*/grad
      - group_norm/*/*-lone-value-in-weight*/*/grad
      - group_norm/*/*-cancelling-in-weight*/*/grad
      - group_norm/*/magnitude-small-in-weight*/*/grad
      - group_norm/*/magnitude-tiny-addend-in-weight/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0

  - reason: >-
      When only x needs a gradient, the weight is left out: with a weight of 2, at [1, 2, 4] under [1, 0, 0],
      it starts with 0.229, not 0.458.
    patterns: [layer_norm/*/ordinary-grad-of-x/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      It takes complex input, but the gradient omits the conjugate that its other ops take: for [[1+1j]] cubed
      it is 6j, not -6j.
    patterns: [matrix_power/complex*/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      The backward rule gives values the wrong cotangents: those put at [2, 0] under [1, 2, 3] get [9, 1], not
      [3, 1]. It raises when the axis of the indices is empty.
    patterns: [put_along_axis/*/*/prim/grad]
    outcomes: [wrong, error]
    severity: critical
    symptom: [values]
    exception: ['IndexError: vector::_M_range_check: __n (which is #) >= this->size# (which is #)']
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      amax and amin count the excluded self among the ties: for self [2] and src [2], the gradient of src is
      0.5, not 1.
    patterns:
      - scatter_reduce/*/worked-without-self/*/grad
      - scatter_reduce/*/ties-across-inputs-reduce=a*-include_self=false/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      Divides by the window's size in float32: in float64, each of three elements gets the gradient
      0.33333334327, not 1/3.
    patterns: [adaptive_avg_pool/float64/*/*/grad, avg_pool/float64/*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 9.0e-07

  - reason: >-
      A float64 kernel gets its attribute as a float32: hardtanh(1) with a maximum of 0.1 is 0.10000000149,
      which is beyond that maximum.
    patterns:
      - celu/float64/ordinary-precise-alpha
      - elu/float64/ordinary-precise-alpha
      - hardtanh/float64/ordinary-precise-m*
      - softshrink/float64/ordinary-precise-lambd
      - clip/float64/ordinary-precise-bounds/prim
      - batch_norm/float64/ordinary-precise-eps
      - clip/float64/ordinary-precise-bounds/graph
      - instance_norm/float64/ordinary-precise-eps
      - group_norm/float64/ordinary-precise-eps/prim
      - pad/float64/ordinary-precise-value/graph/output
      - quantile/float64/ordinary-precise-q/graph
      - quantile/float64/ordinary-precise-q/prim
      - smooth_l1_loss/float64/ordinary-precise-beta
      - batch_norm/float64/crossed*eps=1e-05*
      - instance_norm/float64/crossed*eps=1e-05*
      - layer_norm/float64/crossed*eps=1e-05*
      - group_norm/float64/crossed*eps=1e-05*
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.0001

  - reason: >-
      With AVX-512, bfloat16 kernels lose NaN, which float32 keeps: exp(NaN) is inf, relu6(NaN) is 0, and clip
      gives its minimum.
    patterns:
      - clip/bfloat16/*-nan*/graph/output
      - relu6/bfloat16/*-nan/graph/output
      - exp/bfloat16/*-nan/graph/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]
    cpu: AVX512F

  - reason: >-
      With AVX-512, a NaN or +inf does not reach the rest of a bfloat16 row: softmax([NaN, 1, 1]) ends in
      1.6e-28, and log_softmax in -inf, not NaN.
    patterns:
      - softmax/bfloat16/*-nan*/graph/output
      - softmax/bfloat16/special-values-inf/graph/output
      - softmax/bfloat16/special-values-mixed/graph/output
      - log_softmax/bfloat16/*-nan*/graph/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]
    cpu: AVX512F

  - reason: >-
      With AVX-512, gelu(inf) is NaN in bfloat16, not inf.
    patterns: [gelu/bfloat16/*-inf/graph/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]
    cpu: AVX512F

  - reason: >-
      With AVX-512, the gradient of a bfloat16 divisor has the wrong sign: at 1 / 2 it is 0.25, not -0.25.
    patterns:
      - divide/bfloat16/*/graph/grad
      - divide/bfloat16/*/dynamic/grad
      - cosine_similarity/bfloat16/*/graph/grad
      - cosine_similarity/bfloat16/*/dynamic/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 50.0
    cpu: AVX512F

  - reason: >-
      With AVX-512, decomposed bfloat16 gradients are wrong: the slopes of sqrt at [4, 4] are 4, not 0.25, as
      0.5 / x is taken for x / 0.5, and that of hardswish at 1 is 1.336, not 0.833.
    patterns:
      - sqrt/bfloat16/long*/prim/grad
      - sqrt/bfloat16/magnitude*/prim/grad
      - sqrt/bfloat16/ordinary*/prim/grad
      - sqrt/bfloat16/rank*/prim/grad
      - sqrt/bfloat16/special*/prim/grad
      - sqrt/bfloat16/ties*/prim/grad
      - sqrt/bfloat16/vector*/prim/grad
      - hardswish/bfloat16/long*/prim/grad
      - hardswish/bfloat16/magnitude*/prim/grad
      - hardswish/bfloat16/ordinary*/prim/grad
      - hardswish/bfloat16/rank*/prim/grad
      - hardswish/bfloat16/special*/prim/grad
      - hardswish/bfloat16/ties*/prim/grad
      - hardswish/bfloat16/vector*/prim/grad
      - hardswish/bfloat16/zero*/prim/grad
    outcomes: [wrong]
    severity: critical
    symptom: [shape, values]
    gives: [zero, number]
    cpu: AVX512F

  - reason: >-
      With AVX-512, bfloat16 gives log(2) whatever the input: softplus(5) is 0.691, not 5.007.
    patterns: [softplus/bfloat16/*/graph/output, softplus/bfloat16/*/dynamic/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, zero, number]
    max_relative_error: 4.0
    cpu: AVX512F

  - reason: >-
      With AVX-512, the bfloat16 kernel reads its weight as float32, and so raises on a bfloat16 one that the
      graph accepted. With a weight and bias of ones, layer_norm of ones should give ones.
    patterns: [layer_norm/bfloat16/*/graph/output]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: InvalidArgumentError: MKL-DNN Layer Norm supports only last logical axis:# as begin_norm_axis.
      [Hint: Expect'
      - 'ValueError: InvalidArgumentError: The type of data we are trying to retrieve (#) does not match the type
      of data (#) cur'
    cpu: AVX512F

  - reason: >-
      Complex input is computed as exp(x) - 1 and log(1 + x), which lose a small real part: in complex64,
      expm1(1e-9) is 0, not 1e-9.
    patterns:
      - expm1/complex*/magnitude-small/*/output
      - log1p/complex*/magnitude-small/*/output
      - expm1/complex64/*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      The gradient of a product divides by the factor: for self [0] and src [3], self gets NaN, not 3.
    patterns: [scatter_reduce/*/special-values-zero-reduce=prod*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      With AVX-512, bfloat16 counts the part of a window that hangs over the padding: a last corner gives 1/9,
      where float32 gives 1/4.
    patterns: [avg_pool/bfloat16/ordinary-overhanging/graph]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0
    cpu: AVX512F

  - reason: >-
      With an axis, the backward pass raises or segfaults on a 0-d input that the forward pass takes. The
      gradient is 1.
    patterns: [cumulative_max/*/zero-dim*/*/grad, cumulative_min/*/zero-dim*/*/grad]
    outcomes: [error, crash]
    severity: critical

  - reason: >-
      The backward pass raises when an axis of length 1 is broadcast: for "ij,ij->i" on ones of shapes (2, 1)
      and (2, 3), the gradients should be 3 and 1.
    patterns: [einsum/*/broadcast/*/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'RuntimeError: (PreconditionNotMet) Tensor''s dimension is out of bound.Tensor''s dimension must be equal
      or less than the'
      - 'RuntimeError: PreconditionNotMetError: Tensor''s dimension is out of bound.Tensor''s dimension must be
      equal or less than'

  - reason: >-
      With AVX-512, it takes bfloat16, which its documents do not list, and its mean_all kernel sums in that:
      1,000 gaps of 1 give 0.256, not 1. Its gradient over 70,000 aborts the process.
    patterns: [l1_loss/bfloat16/long-axis-*mean/graph]
    outcomes: [wrong, crash]
    severity: critical
    cpu: AVX512F

  - reason: >-
      With AVX-512, the bfloat16 backward pass segfaults when the weight needs a gradient and x does not. For
      eight rows of ones that gradient is 8.
    patterns: [linear/bfloat16/long-axis-batch/*/grad]
    outcomes: [crash]
    severity: critical
    cpu: AVX512F

  - reason: >-
      With AVX-512, bfloat16 skips NaN and starts from a finite value: [1, NaN, 2] gives 2, where float32
      gives NaN, and a 2×2 matrix of -inf gives -3.39e38 over axis 0, not -inf.
    patterns:
      - max/bfloat16/*-nan*/*/output
      - max/bfloat16/special-values-mixed/graph/output
      - max/bfloat16/*-minus-inf*/graph/output
      - min/bfloat16/*-nan*/*/output
      - min/bfloat16/special-values-mixed/graph/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]
    cpu: AVX512F

  - reason: >-
      Takes the logarithm of the determinant, which overflows: in float32, 10 times the identity of order 40
      gives inf, not 92.1.
    patterns: [slogdet/*/long-axis-35-large/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf]

  - reason: >-
      Multiplies the squared norms, which overflows: in float32, [1e10, 1e10] with itself gives 10.84, not 1.
    patterns: [cosine_similarity/*/magnitude-large-together/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      A maximum that is left out becomes 128 less than the largest int32, or 2³⁹ less than the largest int64:
      with only a minimum, the int32 2147483647 gives 2147483519, not itself.
    patterns: [clip/int*/integer-edge-max=none/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [number]
    max_relative_error: 9.0e-07

  - reason: >-
      In a static program, integer bounds pass through float32: 2³⁰ clipped at 16777217 is 16777216, where
      eager mode gives 16777217.
    patterns:
      - clip/int*/integer-edge-bounds-*/graph/output
      - clip/int*/integer-edge-bounds-*/dynamic/output
      - clip/int*/integer-edge-bounds-*/prim/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [number]
    max_relative_error: 9.0e-07

  - reason: >-
      In a static program a float32 input gets a complex64 gradient, where eager mode gives float32.
    patterns: [eig/float*/*/graph/grad, eig/float*/*/dynamic/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [dtype, dtype and values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      In a batch, every matrix gets the first one's cotangent for its eigenvalues: [[1]] and [[2]] under 1 and
      3 get 1 and 1, not 1 and 3.
    patterns:
      - eig/*/ordinary*/*/grad
      - eig/*/rank-4/*/grad
      - eig/*/layout*/*/grad
      - eig/*/magnitude*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 9.0

  - reason: >-
      Takes an eigenvalue with a small imaginary part for a real one: in float64, 1e-7 times [[1, -2], [2, 1]]
      gets the vectors [0, 0.707] and [0.707, 0], not [0.707, ∓0.707j].
    patterns: [eig/float*/magnitude-small/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 8.0

  - reason: >-
      A NaN in the matrix reaches LAPACK unchecked, which ends the process with status 0, where NaN or an
      exception would do.
    patterns: [eig/*/special-values-nan/*/output, eigvals/*/special-values-nan/*/output]
    outcomes: [crash]
    severity: critical

  - reason: >-
      With exclusive=False, padding that lies only at the end is left out of the count: [1, 2, 3] in windows
      of 2 under SAME gives [1.5, 3], not [1.5, 1.5].
    patterns: [avg_pool/*/*same_padding=true, avg_pool/*/crossed*same_padding=true*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      It rescales the mean as if every window were full, where divisor_override is documented as the divisor:
      a window that holds only a 2, under a 2×2 kernel and the divisor 2, gives 4, not 1.
    patterns: [avg_pool/*/worked-divisor, avg_pool/*/ordinary-divisor-ceil_mode=true]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 9.0

  - reason: >-
      SAME padding silently drops the dilation: [1, 2, 3, 4] under the weights [1, 10] with a dilation of 2
      gives [21, 32, 43, 4], not [20, 31, 42, 3].
    patterns: [conv/*/*same_padding=true-dilation=2, conv/*/worked-same-padding]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      The forward pass takes negative indices, but the backward pass writes one row early for them, and may
      abort the process: 2×3 ones at [[-1], [-1]] on axis 1 get the gradient [[1, 1, 0], [1, 1, 1]], where
      both rows should end in 0.
    patterns: [put_along_axis/*/integer-edge-indices-*-negative/*/grad]
    outcomes: [wrong, crash]
    severity: critical

  - reason: >-
      Copies the input when scale_factor leaves its shape as it is, even with recompute_scale_factor=False,
      which is documented to use the factor directly: [0, 5, 10] times 1.25 stays [0, 5, 10], where half-pixel
      coordinates give [0, 3.5, 7.5].
    patterns: [resize/*/*scale-factor-to-same-size*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      Accumulates in float16: the mean of two times 40000 is inf, not 40000.
    patterns: [segment_mean/float16/magnitude-largest-average/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [inf]

  - reason: >-
      On Intel's AVX-512, MKL's division is not correctly rounded, as IEEE 754 requires and as it is on AVX2:
      in float32, 63 / 37 is 1.70270264, not 1.70270276. It errs by up to 0.55 ULP.
    patterns: [divide/float32/*/*/output, divide/float64/*/*/output]
    outcomes: [wrong]
    max_error: 2.0e-06
    cpu: AVX512F

  - reason: >-
      The quotient rule cancels near zero: in float32 the slope at 0.00017 is -0.00115, not -0.000559.
    patterns: [sinc/*float*/magnitude-small/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Replaces its own replacement: with nan=inf and posinf=1, NaN gives 1, where NumPy gives inf.
    patterns: [nan_to_num/*/worked-replacements-are-final/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The decomposition raises when the weight has more axes than the ends: from [1, 2] to [3, 4] by [[0.5],
      [1]], where eager mode gives [[2, 3], [3, 4]].
    patterns: [lerp/*/broadcast-to-last/prim]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: (InvalidArgument) The number of elements # of ''shape'' for # op must be greater than or equal
      to the rank # o'

  - reason: >-
      The backward pass segfaults when the loss uses only Q or only R, as for the sum of R of [[1, 2], [3,
      5]]. It works with both. Its documents promise no gradient, so an exception would do.
    patterns: [qr/*/ordinary-grad-through-*/eager/grad]
    outcomes: [crash]
    severity: critical

  - reason: >-
      With full matrices, it accepts an empty input, which its documents exclude, and returns memory that was
      never written: for the shape (2, 0), U is not an orthogonal 2×2 matrix.
    patterns: [svd/*/empty-rows/*/output, svd/*/empty-columns/*/output]
    outcomes: [wrong]
    severity: critical

  - reason: >-
      Label smoothing treats the labels as soft. Against its documents, a target equal to ignore_index counts,
      and the losses of 2 rows have the shape (2, 1), not (2,). So a target of -100, which is ignored without
      smoothing, raises.
    patterns: [cross_entropy/*/*label_smoothing*]
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape, values]
    exception:
      - 'ValueError: (InvalidArgument) Cannot perform reduction along an axis # that has a size of #. [Hint: Expected
      x.dims#.at('
      - 'ValueError: (InvalidArgument) Illegal index value, Input(input) value should be at least #, but received
      input # less th'
      - 'ValueError: InvalidArgumentError: Illegal index value, Input(input) value should be at least #, but received
      input # les'
      - 'ValueError: The shape of grad_output# paddle.Size(#) should be the same as the shape of output# paddle.Size(#)'
    gives: [zero, number]

  - reason: >-
      A Python integer passes through float64, and in a static program through float32: in int64, [0] + (2⁵³ +
      1) is 9007199254740992.
    patterns:
      - add/int*/broadcast-python-past-*/*/output
      - subtract/int*/broadcast-python-past-*/*/output
      - multiply/int*/broadcast-python-past-*/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [number]
    max_relative_error: 9.0e-07

  - reason: >-
      In a static program a Python number is rounded to float32: in float64, [1] * 0.1 is 0.10000000149, where
      eager mode gives 0.1.
    patterns:
      - add/float64/ordinary-python-scalar*/graph
      - add/complex128/ordinary-python-scalar*/graph
      - subtract/float64/ordinary-python-scalar*/graph
      - subtract/complex128/ordinary-python-scalar*/graph
      - multiply/float64/ordinary-python-scalar*/graph
      - multiply/complex128/ordinary-python-scalar*/graph
      - divide/float64/ordinary-python-scalar*/graph
      - divide/complex128/ordinary-python-scalar*/graph
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.0002

  - reason: >-
      In a static program a Python bool makes a bool tensor int64: [True] * True is the integer 1, where eager
      mode gives True.
    patterns:
      - multiply/bool/ordinary-python-scalar*/graph/output
      - add/bool/ordinary-python-scalar*/graph/output
    outcomes: [wrong]
    severity: major
    symptom: [dtype, dtype and values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      A static program takes the reciprocal of a Python divisor, and so raises ZeroDivisionError for [1] / 0,
      where eager mode gives inf.
    patterns: [divide/*/broadcast-python-0/graph, divide/*/broadcast-python-0/prim]
    outcomes: [error]
    severity: major
    exception: ['ZeroDivisionError: float division by zero']

  - reason: >-
      A Python exponent is rounded to float32: in float64, 2 ** 0.7 is 1.6245047793, not 1.6245047927.
    patterns:
      - pow/float64/ordinary-python-scalar/eager
      - pow/complex128/ordinary-python-scalar/eager/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 6.0e-07

  - reason: >-
      A Python number is rounded to float32: beside a float64 tensor, 0.7 is chosen as 0.69999998808.
    patterns:
      - where/float64/ordinary-python-scalar*/*/output
      - where/complex128/ordinary-python-scalar*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 3.0e-07

  - reason: >-
      With a Python exponent the vector loop loses the sign of -inf: among 17 elements, (-inf) ** 3 is inf,
      where the last one gives -inf.
    patterns: [pow/float*/broadcast-python-3/eager/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      An integer tensor to a negative Python power never returns, as for [2] ** -7, where any result or an
      exception would do.
    patterns: [pow/int*/broadcast-python-minus-7/*/output]
    outcomes: [timeout]
    severity: critical

  - reason: >-
      Does not check its indices: a write to [0, 1, 2] at 3 passes silently, and one at 2³⁰ kills the process.
      Both should raise.
    patterns: [index_put/*/invalid-index-in-indices/*/raises]
    outcomes: [wrong, crash]
    severity: minor

  - reason: >-
      Takes a scale of 0 for the default: with the identity as query, keys and values, the first row is [0.67,
      0.33], not [0.5, 0.5].
    patterns: [scaled_dot_product_attention/*/special-values-scale-scale=0.0]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Adds 1 to x before it takes x·sigmoid(x) away, which cancels: in float32 the slope of x at (1e8, 1) is
      0, not 1.
    patterns: [swiglu/float32/magnitude-large/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      The backward rule segfaults when only one of the two inputs needs a gradient, which eager mode gives.
    patterns: [swiglu/*/ordinary-grad-of-*/prim/grad]
    outcomes: [crash]
    severity: critical

  - reason: >-
      Label smoothing takes an unknown number of classes for -1, and so raises on input that eager mode takes.
    patterns: [cross_entropy/*/ordinary-smoothed/dynamic]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: InvalidArgumentError: If Attr(soft_label) == true, the axis dimension of Input(X) and Input(Label)
      should be'

  - reason: >-
      Sums an element's gradient in bfloat16: taken or repeated 1,024 times, it gets 256, not 1,024.
    patterns: [take/bfloat16/long-axis-shared/*/grad, repeat/bfloat16/long-axis-shared/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      With AVX-512, a static program swaps bfloat16 operands if the first is broadcast to the second: ones of
      shape (2,) over twos of shape (3, 2) are 2, not 0.5.
    patterns:
      - divide/bfloat16/long-axis-shared-x1/graph/output
      - divide/bfloat16/long-axis-shared-x1/dynamic/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0
    cpu: AVX512F

  - reason: >-
      The decomposition kills the process with SIGFPE on an empty batch, of shape (0, 2, 2, 17), where eager
      mode returns an empty result.
    patterns: [instance_norm/*/empty-axis-0-of-x*/prim]
    outcomes: [crash]
    severity: critical

  - reason: >-
      The backward rule raises a broadcast mismatch for an empty input of rank 3, such as (0, 3, 17), where
      eager mode gives an empty gradient, and zeros for the weight and the bias.
    patterns: [layer_norm/*/empty-axis-*-of-x/prim/grad]
    outcomes: [error]
    severity: minor
    exception:
      - 'ValueError: (InvalidArgument) Broadcast dimension mismatch. Operands could not be broadcast together with
      the shape of X'

  - reason: >-
      Infers an unknown extent beside an empty one as 1: for x of shape (0, 17) the graph states (0, 1).
    patterns: [isin/*/empty-axis-*-of-x1/dynamic/infer]
    outcomes: [wrong]
    severity: minor
    symptom: [shape]

  - reason: >-
      A static program that pools an empty bfloat16 input of shape (0, 2, 3, 17) smashes its stack and aborts,
      where it should raise or give an empty result.
    patterns:
      - avg_pool/bfloat16/empty-axis-*/graph
      - avg_pool/bfloat16/empty-axis-*/dynamic
      - max_pool/bfloat16/empty-axis-*/graph
      - max_pool/bfloat16/empty-axis-*/dynamic
      - max_pool/bfloat16/empty-axis-0-of-x-kernel=3/prim
      - adaptive_avg_pool/bfloat16/empty-axis-0-of-x-output_size=1,1/graph
      - adaptive_avg_pool/bfloat16/empty-axis-0-of-x-output_size=1,1/dynamic
    outcomes: [crash]
    severity: critical

  - reason: >-
      The second derivative at 0 is 0, not -π²/3.
    patterns: [sinc/float*/special-values-zero/eager/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero]

  - reason: >-
      The second backward pass multiplies an overflowed exp(x) by zero: in float32, the second derivative at
      100 is NaN, not 0.
    patterns: [elu/float*/magnitude-exp-overflow*/eager/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      In a static program the default replacement overflows: a float64 inf stays inf, where eager mode gives
      1.798e308.
    patterns:
      - nan_to_num/float64/*-inf*/graph/output
      - nan_to_num/float64/*-inf*/dynamic/output
      - nan_to_num/float64/*-inf*/prim/output
      - nan_to_num/float64/worked-float64/graph/output
      - nan_to_num/float64/worked-float64/dynamic/output
      - nan_to_num/float64/worked-float64/prim/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      Without a weight, the default ignore_index of -100 loses its term but still counts in the mean: equal
      logits of two classes with the targets [1, -100] give 0.347, where a weight of ones gives 0.693. Its
      documents say that a negative ignore_index ignores nothing, but then that target should raise, as -1
      does.
    patterns: [cross_entropy/*/ordinary-bare-reduction=mean, cross_entropy/*/worked-ignored]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0

  - reason: >-
      exp(-x) overflows far to the left: the complex sigmoid(-100+1j) is NaN, not 2e-44+3e-44j, and so is its
      gradient.
    patterns:
      - sigmoid/complex*/*exp-overflow*
      - sigmoid/complex*/magnitude-large
      - sigmoid/complex*/worked-complex-tails
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, number]
    max_relative_error: 0.0006

  - reason: >-
      Takes its exponential in float32: sigmoid(1+0j) is 0.7310585737, not 0.7310585786.
    patterns: [sigmoid/complex128/*/*/output, sigmoid/complex128/*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-05

  - reason: >-
      Complex division loses digits on subnormal operands: one quotient is -2.7e-16-2.7e-16j, not
      -3.6e-16-1.8e-16j.
    patterns: [divide/complex*/*subnormal*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.8

  - reason: >-
      The modulus of a subnormal is rounded before it divides: the sign of -1.4e-45+1.4e-45j is -1+1j, not
      -0.707+0.707j.
    patterns: [sign/complex*/*subnormal*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0

  - reason: >-
      On huge input the cotangent's logarithm is lost beside x: one gradient is -1, not -0.674.
    patterns: [logcumsumexp/*/magnitude-largest/*/grad]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      The backward pass divides by no less than 1e-12, so a smaller probability gets too small a gradient.
    patterns: [binary_cross_entropy/*/magnitude-tiny-addend/*/grad]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      The variance overflows on huge input, such as 1e36 in float32, and the result is then the bias alone or
      NaN.
    patterns:
      - batch_norm/*/magnitude-largest/*/output
      - instance_norm/*/magnitude-largest/*/output
      - layer_norm/*/magnitude-largest/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 5.0

  - reason: >-
      In eager mode the output is detached from x, which so gets no gradient.
    patterns: [diag_embed/*/*/eager/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [detached]

  - reason: >-
      In a static program, a bfloat16 result is far off when only one of the weight and the bias is given.
    patterns: [layer_norm/bfloat16/ordinary-no-*/graph, layer_norm/bfloat16/ordinary-no-*/dynamic]
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      A static program raises for a half type over one or three axes, although it pools over two.
    patterns:
      - avg_pool/*float16/*kernel=3*/graph
      - avg_pool/*float16/*kernel=2,2,2*/graph
      - avg_pool/*float16/*kernel=3*/dynamic
      - avg_pool/*float16/*kernel=2,2,2*/dynamic
      - avg_pool/*float16/*kernel=2,2,2*/prim
      - max_pool/*float16/*kernel=3*/graph
      - max_pool/*float16/*kernel=2,2,2*/graph
      - max_pool/*float16/*kernel=3*/dynamic
      - max_pool/*float16/*kernel=2,2,2*/dynamic
      - max_pool/*float16/*kernel=2,2,2*/prim
      - avg_pool/bfloat16/ordinary-divisor*/graph
      - avg_pool/bfloat16/ordinary-divisor*/dynamic
    outcomes: [error]
    severity: critical

  - reason: >-
      Where its decomposition keeps a variance, that has no gradient and the backward pass raises.
    patterns: [batch_norm/*/ordinary*/prim/grad]
    outcomes: [error]
    severity: critical
    exception: ['ValueError: op ''pd_op.variance'' has no grad op, consider enable prim to decompose it.']

  - reason: >-
      With both ends given, the bfloat16 backward pass needs a concat_grad kernel that is not registered.
    patterns: [diff/bfloat16/*-ends/*/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'RuntimeError: (NotFound) The kernel with key (CPU, Undefined(AnyLayout), #) of kernel `concat_grad` is
      not registered. S'

  - reason: >-
      For some shapes, the backward rule needs a gather_nd in a half type, which is not registered.
    patterns: [index_put/*float16/broadcast-rows/prim/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'TypeError: (InvalidType) Check data type error for op: gather_nd, input: x, x.dtype: #, and expected_dtype:
      bool, #, #,'

  - reason: >-
      A static program raises on complex matrices for the norms that take singular values.
    patterns: [matrix_norm/complex*/*ord=*]
    outcomes: [error]
    severity: critical
    exception:
      - 'TypeError: (InvalidType) Check data type error for op: max, input: x, x.dtype: #, and expected_dtype: #,
      #, #, #, #, (at'
      - 'TypeError: (InvalidType) Check data type error for op: min, input: x, x.dtype: #, and expected_dtype: #,
      #, #, #, #, (at'
      - 'ValueError: InvalidArgumentError: The type of data we are trying to retrieve (#) does not match the type
      of data (#) cur'

  - reason: >-
      Only constant padding has a kernel in bfloat16 and int16. The other modes raise.
    patterns: [pad/bfloat16/*mode=*, pad/int16/*mode=*]
    outcomes: [error]
    severity: critical
    exception:
      - 'RuntimeError: (NotFound) The kernel with key (CPU, Undefined(AnyLayout), #) of kernel `#` is not registered.
      Selected wr'

  - reason: >-
      With unknown extents, the gradient of a Python number to a complex power raises.
    patterns: [pow/complex*/*python-scalar-first/dynamic/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'TypeError: (InvalidType) Check data type error for op: full_batch_size_like, dtype: #, and expected_dtype:
      bool, #, #, #'

  - reason: >-
      The backward pass raises for the complete decomposition of a tall matrix.
    patterns: [qr/*/ordinary-tall-complete/*/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: (InvalidArgument) The derivative of qr is not implemented when mode=''complete'' and # > #.
      (at #:#)'

  - reason: >-
      A causal static program raises in bfloat16, and with unknown extents in any dtype.
    patterns:
      - scaled_dot_product_attention/*/special-values-scale*/dynamic
      - scaled_dot_product_attention/bfloat16/special-values-scale*/graph
      - scaled_dot_product_attention/bfloat16/special-values-scale*/prim
    outcomes: [error, crash]
    severity: critical

  - reason: >-
      Splitting into a number of equal parts has no kernel in complex dtypes and int16, although a list of
      lengths works.
    patterns: [split/complex*, split/int16]
    outcomes: [error]
    severity: critical
    exception:
      - 'RuntimeError: (NotFound) The kernel with key (CPU, Undefined(AnyLayout), #) of kernel `split_with_num`
      is not registered'

  - reason: >-
      A long or an empty second operand takes a path that has no kernel in half types and the narrow integers.
    patterns:
      - isin/*float16/long-axis*
      - isin/*float16/empty*
      - isin/*float16/*in-both
      - isin/*int8/long-axis*
      - isin/*int8/empty*
      - isin/int16/long-axis*
      - isin/int16/empty*
      - isin/*float16/crossed*
      - isin/int16/crossed*
      - isin/*int8/crossed*
    outcomes: [error]
    severity: critical
    exception: ["RuntimeError: (NotFound) The kernel with key (CPU, Undefined(AnyLayout), #) of kernel `argsort` is not registered. Selec", "RuntimeError: (NotFound) The kernel with key (CPU, Undefined(AnyLayout), #) of kernel `searchsorted` is not registered."]

  - reason: >-
      A static program divides by a Python number through its float32 reciprocal: in float64,
      1.499384741836973 / 3 is 0.499794929, not 0.499794914. A divisor of 0 raises ZeroDivisionError.
    patterns: [divide/*/*python*/graph, divide/*/*python*/dynamic, divide/*/*python*/prim]
    outcomes: [wrong, error]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 4.0e-07

  - reason: >-
      A norm overflows on huge input: the similarity of [3e36, 4e36] and [1, -2] is -2.7e17, not -0.447.
    patterns: [cosine_similarity/*/magnitude-largest*]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Loses a tiny real part: at 1.3e-154-9e-156j, that of the result is 0.
    patterns: [expm1/complex*/*root-of-smallest*/*/output, log1p/complex*/*root-of-smallest*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Near the largest value the gradient is far off: in a vector loop, the slope of silu at 3e38 is 1.88, not
      1.
    patterns: [silu/*/*largest/*/grad, gelu/float64/*largest/prim/grad]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Gives 1 where pi times x overflows: sinc(-1.4e38) is 0.
    patterns: [sinc/*/*largest/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Takes a subnormal for zero, or for the smallest normal number: logit(1.4e-45) is -87.3, not -103.3, and
      the rsqrt of a negative one is -inf, not NaN.
    patterns: [logit/*/*subnormal/*/output, rsqrt/*/*subnormal/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [inf, number]
    max_relative_error: 0.8

  - reason: >-
      With dtype=float64 on float32 input, the derivative for the cotangent comes back in float32.
    patterns: [sum/float32/as-float64/*/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [dtype]

  - reason: >-
      Raises that begin_norm_axis should be greater than zero when it normalises every axis, as of a vector.
    patterns: [layer_norm/*/crossed*batch=none-rows=none*]
    outcomes: [error]
    severity: critical
    exception: ["ValueError: (InvalidArgument) 'begin_norm_axis' in Op(LayerNorm) should be greater than zero. But received #. [Hint: Exp"]

  - reason: >-
      The backward pass raises for a list of one array.
    patterns: [broadcast_arrays/*/crossed*/*/grad]
    outcomes: [error]
    severity: critical
    exception: ["ValueError: (InvalidArgument) Expected at least # input tensors, but only received # [Hint: Expected num_ins > #, but re"]

  - reason: >-
      The backward pass raises for a batch of one matrix.
    patterns: [svdvals/*/crossed*/*/grad]
    outcomes: [error]
    severity: critical
    exception: ["ValueError: (InvalidArgument) In operator matmul, the # dimension of Input(X) must be equal to the # dimension of Input("]

  - reason: >-
      Counts a window's elements in float16: a 65,537 by 2 image of ones pools to [1, 1, 0, 1, 1].
    patterns: [adaptive_avg_pool/float16/crossed*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      Adds the step again and again, so errors pile up: from 2 by 0.1, element 4,098 is 411.816 in float32, not
      411.8.
    patterns:
      - arange/float*/long-axis*/*/output
      - arange/float*/crossed*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]

  - reason: >-
      The gradient of overlapping elements is overwritten, not summed: windows of 2 over 3 elements give [1, 1,
      1], not [1, 2, 1].
    patterns:
      - as_strided/*/*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 8.0

  - reason: >-
      The backward pass writes past its buffer when x starts inside its storage, and corrupts the heap.
    patterns:
      - as_strided/*/crossed*layout=offset*/*/grad
    outcomes: [crash]

  - reason: >-
      The backward pass widens an aligned box to 1 × 1, which the forward pass does not: a sample with the
      weights [0.75, 0.25] hands back [0.5, 0.5].
    patterns:
      - roi_align/*/*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      An aligned box without width has no samples, and gives 0 / 0, not 0.
    patterns:
      - roi_align/*/ordinary-outside-and-flat*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      Probabilities are floored at the least float32, so the logits [200, 0] give the label 1 a loss of 87.3,
      not 200.
    patterns:
      - ctc_loss/*/magnitude*/*/output
      - ctc_loss/*/long-axis*heavy-ends/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [number]

  - reason: >-
      A target that no path emits has the loss 0, not infinity.
    patterns:
      - ctc_loss/*/no-path*/*/output
      - ctc_loss/*/crossed*values=impossible/*/output
      - ctc_loss/*/crossed*values=colliding/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      A label is not checked against the number of classes, so 2**30 is a segfault.
    patterns:
      - ctc_loss/*/invalid-index-in-targets/*/raises
    outcomes: [crash]

  - reason: >-
      An unknown number of classes is taken for -1, so every blank is refused.
    patterns:
      - ctc_loss/*/*/dynamic
    outcomes: [error]
    exception: ["Attr(blank) should be in interval"]

  - reason: >-
      It calls len() on the window, which a static program's value does not have.
    patterns:
      - stft/*/*/graph
      - stft/*/*/dynamic
      - stft/*/*/prim
    outcomes: [error]
    exception: ["has no len()"]

  - reason: >-
      It reshapes to the mask's static shape, which fails with two unknown extents.
    patterns:
      - masked_scatter/*/*/dynamic
    outcomes: [error]
    exception: ["Only one dimension value"]

  - reason: >-
      The backward rule of its decomposition fails to build, with indices and updates of different lengths.
    patterns:
      - pdist/*/*/prim/grad
    outcomes: [error]
    exception: ["The first dimension size of Input(Index)"]

  - reason: >-
      The graph says float32 for the int64 inverse, and for the values whatever their dtype.
    patterns:
      - unique_inverse/*/*/*/infer
    outcomes: [wrong]
    severity: major
    symptom: [dtype]

  - reason: >-
      A NaN upsets the inverse: for [1, NaN, 2] it is [0, 0, 1] into [1, 2, NaN], not [0, 2, 1].
    patterns:
      - unique_inverse/float*/*nan*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      A gradient or a velocity of another shape than the parameter is accepted.
    patterns:
      - adamw/*/invalid-*/*/raises
      - sgd/*/invalid-*/*/raises
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      Fewer scores than boxes are accepted, and the other boxes ignored.
    patterns:
      - nms/*/invalid-shape-of-scores/*/raises
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      uniform rounds a float32 draw to the half type, so [0, 1) gives 1.0: about one draw in 4,000 in float16,
      and one in 500 in bfloat16. Its documents exclude the maximum.
    patterns: [uniform/*float16/*/*/output, uniform/*float16/*/*/distribution]
    outcomes: [wrong]
    severity: critical
    symptom: [support]

  - reason: >-
      randint takes its limits as int32, so in int64 it raises for a high of 2^40 + 1.
    patterns: [randint/int64/*high=1099511627777*]
    outcomes: [error]
    severity: critical
    exception: ['IndexError: (OutOfRange) Integer value # exceeds # range # (at #:#)']

  - reason: >-
      Without replacement, multinomial may draw an index twice when the other weights are tiny beside it:
      two samples of [1e-9, 1e-9, 1e-9, 1e-7, 1] are [4, 4] in one row in seven, and must differ.
      On ordinary weights it is rare.
    patterns: [multinomial/float32/*/*/output, multinomial/float32/*/*/distribution]
    outcomes: [wrong]
    severity: critical
    symptom: [support]

  - reason: >-
      A float64 dropout holds p and 1 - p in float32: at p = 0.1 a kept 1 is 1.11111114, not 1.11111111.
    patterns: [dropout/float64/*/*/grad, dropout/float64/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 4.0e-06

  - reason: >-
      In prim mode the gradient of a float16 dropout raises, as its rule uses a multiply that takes no float16.
      Eager mode gives the gradient.
    patterns: [dropout/float16/*/prim/grad]
    outcomes: [error]
    severity: critical
    exception:
      - 'TypeError: (InvalidType) Check data type error for op: multiply, input: y, y.dtype: #, and expected_dtype:
      #, bool, #, #'

  - reason: >-
      It takes an unknown extent for -1 in its own check of the shape, and so raises on input that eager mode takes.
    patterns: [local_response_norm/*/*/dynamic]
    outcomes: [error]
    exception: ["Expected every dim's size to be larger than"]
