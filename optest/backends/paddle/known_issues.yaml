# Defects of Paddle 3.3.1 on the CPU. A gradient is under a cotangent of 1 unless its reason names one.
# Docstrings often list fewer dtypes than the kernels take. A wrong result in such a dtype is listed,
# since nothing warns of it.
format: 1
device: cpu
issues:
  - pattern: gelu/float64/*/prim/grad
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      The backward rule has only float32 accuracy: at 1 it gives 1.0833154733, not 1.0833154706.

  - &log-softmax-clip
    pattern: log_softmax/float*/magnitude-large/*/output
    outcomes: [wrong]
    reason: >-
      Clips at -64, so [0, -100, -inf] gives [0, -64, -64] rather than itself.
  - {<<: *log-softmax-clip, pattern: log_softmax/float*/magnitude-wide-gap*/*/output}
  - {<<: *log-softmax-clip, pattern: log_softmax/float*/*minus-inf*/*/output}
  - {<<: *log-softmax-clip, pattern: log_softmax/float*/long-axis-*-heavy-ends/*/output}

  - &empty-softmax
    pattern: softmax/*/empty-0x3-axis=0/prim
    outcomes: [error]
    reason: >-
      The decomposition raises on an axis of length 0, where eager mode returns an empty result.
  - {<<: *empty-softmax, pattern: softmax/*/empty-3x0-axis=1/prim}
  - {<<: *empty-softmax, pattern: log_softmax/*/empty-0x3-axis=0/prim}
  - {<<: *empty-softmax, pattern: log_softmax/*/empty-3x0-axis=1/prim}

  - &softmax-nan
    pattern: softmax/float32/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      The vector loop clips a NaN away: in float32, a NaN or +inf followed by seven ones give eight weights of
      0.125, not NaN.
  - {<<: *softmax-nan, pattern: softmax/float32/special-values-inf/*/output}

  - &relu
    pattern: relu/float*/*-nan/*/output
    outcomes: [wrong]
    reason: >-
      relu(NaN) is 0, where its documented formula maximum(x, 0) and its decomposition give NaN.
  - {<<: *relu, pattern: relu/bfloat16/*-nan/graph/output}

  - &one-element
    pattern: relu/float*/zero-dim/prim/grad
    outcomes: [wrong]
    reason: >-
      Through the decomposition, the gradient of a 0-d input has the shape (1,), not ().
  - {<<: *one-element, pattern: maximum/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: minimum/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: hardsigmoid/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: hardswish/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: leaky_relu/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: relu6/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: logaddexp/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: binary_cross_entropy/*/zero-dim/prim/grad}

  - &conjugate
    pattern: multiply/complex*/*/prim/grad
    outcomes: [wrong]
    reason: >-
      The backward rules omit the conjugate that eager mode takes: the gradient of x·x at 1j is 2j, not -2j.
  - {<<: *conjugate, pattern: divide/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: sigmoid/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: exp/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: tanh/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: sin/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: cos/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: log/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: sqrt/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: square/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: atan/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: expm1/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: reciprocal/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: vecdot/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: cumulative_prod/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: outer/complex*/*/prim/grad}

  - &sqrt-vector
    pattern: sqrt/float32/*-inf/*/output
    outcomes: [wrong]
    reason: >-
      In the vector loop, sqrt(inf) is NaN, not inf, and sqrt(1e-40) is 0, not 1e-20. Negative subnormals
      give inf, not NaN.
  - {<<: *sqrt-vector, pattern: sqrt/float32/magnitude-subnormal/*/output}

  - pattern: square/int*/*integer-edge*/prim/output
    outcomes: [wrong]
    reason: >-
      The decomposition passes through float64: 94906267² is 9007199515875288, not 9007199515875289, and
      overflow does not wrap as it does in eager mode.

  - &exp-single
    pattern: exp/complex128/*/eager/output
    outcomes: [wrong]
    reason: >-
      Computes in float32: exp(1+0j) is 2.7182817459, not 2.7182818285.
  - {<<: *exp-single, pattern: exp/complex128/*/eager/grad}
  - {<<: *exp-single, pattern: exp/complex128/*/graph/output}
  - {<<: *exp-single, pattern: exp/complex128/*/graph/grad}
  - {<<: *exp-single, pattern: exp/complex128/*/dynamic/output}
  - {<<: *exp-single, pattern: exp/complex128/*/dynamic/grad}

  - pattern: exp/complex64/*exp-overflow*/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: at 89+0.78125j it gives inf+infj, not 3.188e38+3.161e38j.

  - &integer-matmul
    pattern: matmul/int*/integer-edge-exact*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float32: [[16777217]] times [[1]] gives 16777216, not 16777217.
  - {<<: *integer-matmul, pattern: tensordot/int*/integer-edge-exact*/*/output}
  - {<<: *integer-matmul, pattern: tensordot/int*/integer-edge-axes=*/*/output}

  - pattern: matmul/*/broadcast-batch
    outcomes: [wrong, error, crash, timeout]
    reason: >-
      (2, 1, 3, 4) times (3, 4, 5) is inferred as (2, 1, 3, 5), not (2, 3, 3, 5). The second operand's
      gradient raises, and the integer kernel writes past its output, then crashes or hangs.

  - pattern: matrix_rank/*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph gives the result the input's dtype, though it is int64.

  - &of-nothing
    pattern: amax/*/invalid-empty*/*/raises
    outcomes: [wrong]
    reason: >-
      Reducing an axis of length 0 returns memory that was never written, instead of raising.
  - {<<: *of-nothing, pattern: amin/*/invalid-empty*/*/raises}
  - {<<: *of-nothing, pattern: argmax/*/invalid-empty*/*/raises}
  - {<<: *of-nothing, pattern: argmin/*/invalid-empty*/*/raises}

  - &rank-5
    pattern: "max/float*/rank-5-axis=0,1/*/grad"
    outcomes: [wrong]
    reason: >-
      Over several axes, but not all, of an input of rank 5 or more, the gradient is zeros or stray memory,
      where the extreme should get the cotangent.
  - {<<: *rank-5, pattern: "max/float*/rank-6-axis=1,3,-1/*/grad"}
  - {<<: *rank-5, pattern: "min/float*/rank-5-axis=0,1/*/grad"}
  - {<<: *rank-5, pattern: "min/float*/rank-6-axis=1,3,-1/*/grad"}

  - &median
    pattern: median/float*/*-nan*/dynamic/grad
    outcomes: [wrong]
    reason: >-
      With an even length, a NaN in a later row misplaces the gradient: in [[1, 2, 3, 4], [NaN, 1, 2, 3]]
      the first row gets [0.5, 0.5, 0, 0], not [0, 0.5, 0.5, 0].
  - {<<: *median, pattern: median/float*/worked-nan-in-a-later-row/*/grad}

  - &bool-inferred
    pattern: all/int*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph gives the result the input's dtype, though it is bool.
  - {<<: *bool-inferred, pattern: all/float*/*/*/infer}
  - {<<: *bool-inferred, pattern: all/complex*/*/*/infer}
  - {<<: *bool-inferred, pattern: any/int*/*/*/infer}
  - {<<: *bool-inferred, pattern: any/float*/*/*/infer}
  - {<<: *bool-inferred, pattern: any/complex*/*/*/infer}

  - &any-sum
    pattern: any/int*/*/prim/output
    outcomes: [wrong]
    reason: >-
      The decomposition sums in the input's dtype: any([1, -1]) is the integer 0, not True.
  - {<<: *any-sum, pattern: any/float*/*/prim/output}
  - {<<: *any-sum, pattern: any/complex*/*/prim/output}

  - &zero-dim-grad
    pattern: sum/*/zero-dim-axis=0/prim/grad
    outcomes: [error]
    reason: >-
      The backward rule raises for a 0-d input with axis 0 or -1, which eager mode accepts. The gradient is
      1.
  - {<<: *zero-dim-grad, pattern: sum/*/zero-dim-axis=-1/prim/grad}
  - {<<: *zero-dim-grad, pattern: nansum/*/zero-dim-axis=0/prim/grad}
  - {<<: *zero-dim-grad, pattern: nansum/*/zero-dim-axis=-1/prim/grad}
  - {<<: *zero-dim-grad, pattern: mean/*/zero-dim-axis=0/prim/grad}
  - {<<: *zero-dim-grad, pattern: mean/*/zero-dim-axis=-1/prim/grad}
  - {<<: *zero-dim-grad, pattern: nanmean/*/zero-dim-axis=0/prim/grad}
  - {<<: *zero-dim-grad, pattern: nanmean/*/zero-dim-axis=-1/prim/grad}
  - {<<: *zero-dim-grad, pattern: prod/*/zero-dim-axis=0/prim/grad}
  - {<<: *zero-dim-grad, pattern: prod/*/zero-dim-axis=-1/prim/grad}
  - {<<: *zero-dim-grad, pattern: logsumexp/*/zero-dim-axis=0/prim/grad}
  - {<<: *zero-dim-grad, pattern: logsumexp/*/zero-dim-axis=-1/prim/grad}

  - &zero-dim-mean
    pattern: mean/*/zero-dim-axis=0/prim/output
    outcomes: [wrong]
    reason: >-
      For a 0-d input with axis 0 or -1, the decomposition divides by a stray count: with axis 0 the mean of 2
      is inf, not 2.
  - {<<: *zero-dim-mean, pattern: mean/*/zero-dim-axis=-1/prim/output}

  - &logsumexp-inf
    pattern: logsumexp/float*/*-inf*/*/output
    outcomes: [wrong]
    reason: >-
      Gives NaN for [1, inf] and for [-inf, -inf], where the results are inf and -inf.
  - {<<: *logsumexp-inf, pattern: logsumexp/float*/special-values-mixed/*/output}

  - &prod-zero
    pattern: prod/float*/special-values-zero*/*/grad
    outcomes: [wrong]
    reason: >-
      Divides the product by each factor, so the gradient at [2, 0, 3] is [0, NaN, 0], not [0, 6, 0].
  - {<<: *prod-zero, pattern: prod/float*/*-lone-value/*/grad}

  - pattern: prod/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      Omits the conjugate that its other ops take: the gradient at [1j, 2+1j] is [2+1j, 1j], not [2-1j,
      -1j].

  - &same-shape
    pattern: reduce_as/int32/zero-dim/*/infer
    outcomes: [wrong]
    reason: >-
      With nothing to reduce, the result keeps its dtype, though the graph and the documents say int64.
  - {<<: *same-shape, pattern: reduce_as/int32/rank-same-shape/*/infer}

  - pattern: reduce_as/*/broadcast-added-and-stretched/prim/grad
    outcomes: [error]
    reason: >-
      The backward rule raises when the target both lacks an axis and has one of length 1, as for (2, 3, 4) to
      (3, 1), where eager mode gives a gradient of ones.

  - pattern: sum/float32/as-float64/prim/grad
    outcomes: [wrong]
    reason: >-
      With dtype=float64, the backward rule gives a float32 input a float64 gradient.

  - &empty-segments
    pattern: segment_sum/*/empty
    outcomes: [crash]
    reason: >-
      Segfaults on data without rows, where the result is empty.
  - {<<: *empty-segments, pattern: segment_mean/*/empty}
  - {<<: *empty-segments, pattern: segment_min/*/empty}
  - {<<: *empty-segments, pattern: segment_max/*/empty}

  - &segment-nan
    pattern: segment_min/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN erases what precedes it in its segment: the minimum of [1, NaN, 2] is 2, neither NaN nor 1.
  - {<<: *segment-nan, pattern: segment_min/float*/special-values-mixed/*/output}
  - {<<: *segment-nan, pattern: segment_max/float*/*-nan*/*/output}
  - {<<: *segment-nan, pattern: segment_max/float*/special-values-mixed/*/output}

  - &half-sum
    pattern: segment_sum/float16/long-axis*/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in float16: 4,096 times 0.125 sums to 256, not 512.
  - {<<: *half-sum, pattern: segment_mean/float16/long-axis*/*/output}
  # A few dozen terms drift past the bound too, at about one seed in a hundred.
  - {<<: *half-sum, pattern: segment_mean/float16/vector-tail-67/*/output, max_error: 0.004}
  - {<<: *half-sum, pattern: index_add/float16/long-axis-one-place/*/output}

  - &empty-unique
    pattern: unique/*/empty-axis=*/graph/output
    outcomes: [crash]
    reason: >-
      A static program crashes on an empty input with an axis, where eager mode returns an empty result.
  - {<<: *empty-unique, pattern: unique/*/empty-axis=*/dynamic/output}
  - {<<: *empty-unique, pattern: unique_consecutive/*/empty-axis=*/graph/output}
  - {<<: *empty-unique, pattern: unique_consecutive/*/empty-axis=*/dynamic/output}

  - &unique-inferred
    pattern: unique/int*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph says float32 for the int64 inverse, for unique's values whatever their dtype, and for
      unique_consecutive's int64 counts.
  - {<<: *unique-inferred, pattern: unique/float64/*/*/infer}
  - {<<: *unique-inferred, pattern: unique/float32/*return_inverse=true*/*/infer}
  - {<<: *unique-inferred, pattern: unique/float32/worked/*/infer}
  - {<<: *unique-inferred, pattern: unique/float32/rank-3*/*/infer}
  - {<<: *unique-inferred, pattern: unique/float32/zero-dim*/*/infer}
  - {<<: *unique-inferred, pattern: unique_consecutive/*/*return_*=true*/*/infer}
  - {<<: *unique-inferred, pattern: unique_consecutive/*/worked/*/infer}
  - {<<: *unique-inferred, pattern: unique_consecutive/*/rank-3*/*/infer}
  - {<<: *unique-inferred, pattern: unique_consecutive/*/zero-dim/*/infer}

  - pattern: unique/float*/special-values-nan-return_*/*/output
    outcomes: [wrong]
    reason: >-
      For [3, NaN, 1], the NaN gets the index 0, the count 0 and an uninitialised inverse, not 1, 1 and 2.

  - pattern: unique/float*/special-values-nan-axis=*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN breaks the sort of slices: [[1, 1], [NaN, 1], [1, 1]] keeps [1, 1] twice.

  - &leading-nan
    pattern: unique_consecutive/float*/special-values-nan-first/*/output
    outcomes: [wrong, crash]
    reason: >-
      A leading NaN is emitted twice, which can overrun the output: [NaN, 1, 1] gives [NaN, NaN, 1], not [NaN,
      1].
  - {<<: *leading-nan, pattern: unique_consecutive/float*/special-values-nan-filled/*/output}
  - {<<: *leading-nan, pattern: unique_consecutive/float*/long-axis-*-nan/*/output}

  - &unary-grad2
    pattern: acos/complex*/ordinary*/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second backward pass omits conjugates that the first takes: for square at 1, along 1j, it gives
      2j, not -2j, and for acos at 1+1j, along 1, 0.325-0.271j, not 0.325+0.271j.
  - {<<: *unary-grad2, pattern: cos/complex*/ordinary*/eager/grad2}
  - {<<: *unary-grad2, pattern: exp/complex*/ordinary*/eager/grad2}
  - {<<: *unary-grad2, pattern: log/complex*/ordinary*/eager/grad2}
  - {<<: *unary-grad2, pattern: sigmoid/complex*/ordinary*/eager/grad2}
  - {<<: *unary-grad2, pattern: sin/complex*/ordinary*/eager/grad2}
  - {<<: *unary-grad2, pattern: square/complex*/ordinary*/eager/grad2}
  - {<<: *unary-grad2, pattern: tanh/complex*/ordinary*/eager/grad2}

  - pattern: acosh/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      Takes the slope as 1 / sqrt(x² - 1), which has the wrong sign where the real part is negative: at
      -1+1j the gradient is 0.352-0.569j, not -0.352+0.569j.

  - pattern: angle/complex*/*/prim/grad
    outcomes: [wrong]
    reason: >-
      The backward rule gives zero for complex input: at -1+1j the gradient is 0, not -0.5-0.5j.

  - &atan2-extents
    pattern: atan2/*/broadcast-*/dynamic
    outcomes: [wrong, error]
    reason: >-
      With unknown extents it does not broadcast: (5, 1) with (5, 67) gives the shape (5, 1), not (5, 67), and
      other pairs raise.
  - {<<: *atan2-extents, pattern: atan2/*/long-axis-shared-*/dynamic}

  - &celu
    pattern: celu/float*/*-large*/*/grad
    outcomes: [wrong]
    reason: >-
      Multiplies an overflowed exp(x) by zero: in float32, the gradient at 100 is NaN, not 1.
  - {<<: *celu, pattern: celu/float*/*-exp-overflow*/*/grad}

  - &elu
    pattern: elu/float*/worked/prim/grad
    outcomes: [wrong]
    reason: >-
      The decomposition multiplies an overflowed exp(x) by zero: in float32, the gradient at 100 is NaN, not
      1.
  - {<<: *elu, pattern: elu/float*/*-large*/prim/grad}
  - {<<: *elu, pattern: elu/float*/*-exp-overflow*/prim/grad}
  - {<<: *elu, pattern: elu/bfloat16/*-large*/prim/grad}
  - {<<: *elu, pattern: elu/bfloat16/*-exp-overflow*/prim/grad}

  - &silu
    pattern: silu/float*/*-large/*/grad
    outcomes: [wrong]
    reason: >-
      exp(-x) overflows in the backward pass: the gradient at -13,000 is NaN, not 0.
  - {<<: *silu, pattern: silu/float*/*-exp-overflow*/*/grad}

  - &clip-nan
    pattern: clip/float*/worked/prim/output
    outcomes: [wrong]
    reason: >-
      The decomposition loses NaN: between -0.5 and 1.5 it gives 1.5, where eager mode gives NaN.
  - {<<: *clip-nan, pattern: clip/float*/*-nan*/prim/output}

  - &floor-divide
    pattern: floor_divide/int*/integer-edge-undefined
    outcomes: [crash]
    reason: >-
      The lowest int32 or int64 over -1 kills the process with SIGFPE, where any result or an exception
      would do.
  - {<<: *floor-divide, pattern: remainder/int*/integer-edge-undefined}
  - {<<: *floor-divide, pattern: trunc_divide/int*/integer-edge-undefined}

  - &fmax
    pattern: fmax/int*/*integer-edge/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through a float: in int32, fmax(16777217, 0) is 16777216, and fmax(-2147483648,
      2147483647) is -2147483648.
  - {<<: *fmax, pattern: fmin/int*/*integer-edge/*/output}

  - &hardshrink
    pattern: hardshrink/float*/worked/*/output
    outcomes: [wrong]
    reason: >-
      Keeps an x that equals the threshold: hardshrink(0.5) is 0.5, where its documented formula gives 0.
  - {<<: *hardshrink, pattern: hardshrink/float*/ties*/*/output}

  - &single-constants
    pattern: hardsigmoid/float64
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      Its constants are rounded to float32: hardsigmoid(1.5) with the slope 1/6 is 0.75000000745, not 0.75,
      and selu(1) is 1.0507010221, not 1.0507009874.
  - {<<: *single-constants, pattern: selu/float64, max_error: 1e-5}
  - {<<: *single-constants, pattern: selu/float64/magnitude-large/*/output, max_error: 1e4}
  - {<<: *single-constants, pattern: selu/float64/*-exp-overflow*/*/output, max_error: 1e-3}

  - pattern: leaky_relu/float*/*-inf*/prim/grad
    outcomes: [wrong]
    reason: >-
      The decomposition takes x and slope·x for a tie at an infinity: with the slope 0.125, the gradient at
      -inf is 0.5625, not 0.125.

  - &log-sigmoid
    pattern: log_sigmoid/float*/worked/*/output
    outcomes: [wrong]
    reason: >-
      log_sigmoid(-inf) is NaN, not -inf.
  - {<<: *log-sigmoid, pattern: log_sigmoid/float*/*-inf/*/output}

  - &softshrink
    pattern: softshrink/float*/worked/*/output
    outcomes: [wrong]
    reason: >-
      softshrink(inf) is NaN, not inf.
  - {<<: *softshrink, pattern: softshrink/float*/*-inf*/*/output}

  - pattern: prelu/*/ordinary-grad-of-weight/*/grad
    outcomes: [crash]
    reason: >-
      The backward pass segfaults when only the weight needs a gradient, which for x = [[-2]] is -2.

  - pattern: prelu/*/*/dynamic
    outcomes: [error]
    reason: >-
      Takes an unknown number of slopes for a single one, and then raises that it is -1, on input that eager
      mode takes.

  - &gcd-hang
    pattern: gcd/int*/*integer-edge*
    outcomes: [timeout]
    reason: >-
      Can loop for ever on the lowest integer, whose magnitude wraps: in int32, gcd(6, -2147483648) never
      returns, where it is 2.
  - {<<: *gcd-hang, pattern: lcm/int*/*integer-edge*}

  - &static-shape
    pattern: gcd/*/*/dynamic
    outcomes: [error]
    reason: >-
      Reshapes to, or fills, the input's static shape, and so raises when that has unknown extents, as for
      signbit of a matrix, where eager mode returns the result.
  - {<<: *static-shape, pattern: lcm/*/*/dynamic}
  - {<<: *static-shape, pattern: isin/*/*/dynamic}
  - {<<: *static-shape, pattern: signbit/*/*/dynamic}
  - {<<: *static-shape, pattern: quantile/*/*keepdims=true*/dynamic}

  - pattern: lcm/int*/*integer-edge/*/output
    outcomes: [wrong]
    reason: >-
      Multiplies before it divides, which overflows: in int32, lcm(2147483646, -7) is 306783376, not
      2147483646.

  - &fuzzy-equal
    pattern: heaviside/float*/magnitude-mixed/prim/output
    outcomes: [wrong]
    reason: >-
      Floats that differ by less than 1e-15 count as equal: 0 == 1e-16 is True, not False.
  - {<<: *fuzzy-equal, pattern: heaviside/float*/*smallest/prim/output}
  - {<<: *fuzzy-equal, pattern: equal/*/magnitude-mixed/*/output}
  - {<<: *fuzzy-equal, pattern: equal/*/*smallest/*/output}
  - {<<: *fuzzy-equal, pattern: not_equal/*/magnitude-mixed/*/output}
  - {<<: *fuzzy-equal, pattern: not_equal/*/*smallest/*/output}
  - {<<: *fuzzy-equal, pattern: isin/*float*/magnitude-subnormal/*/output}

  - &hypot
    pattern: hypot/float*/*-nan/*/output
    outcomes: [wrong]
    reason: >-
      Squares its operands: in float32, hypot(3e20, 4e20) is inf, not 5e20, and tiny ones give 0. hypot(inf,
      NaN) is NaN, not inf.
  - {<<: *hypot, pattern: hypot/float*/*-inf/*/output}
  - {<<: *hypot, pattern: hypot/float*/*-largest/*/output}
  - {<<: *hypot, pattern: hypot/float*/*-smallest/*/output}
  - {<<: *hypot, pattern: hypot/float*/magnitude-mixed/*/output}
  - {<<: *hypot, pattern: hypot/float*/worked/*/output}

  - pattern: isclose/float*/*-inf*/*/output
    outcomes: [wrong]
    reason: >-
      Its tolerance grows infinite with y: isclose(1.5, inf) and isclose(inf, -inf) are True. Its documented
      formula allows that, but numpy.isclose, to which its documents liken it, gives False.

  - pattern: ldexp/*/magnitude-far-exponent*/*/output
    outcomes: [wrong]
    reason: >-
      Forms 2 to the exponent first, which overflows: in float32, ldexp(0, 200) is NaN, not 0.

  - &lerp-weight
    pattern: lerp/float*/*/eager/grad
    outcomes: [wrong]
    reason: >-
      A tensor weight silently gets no gradient: from 2 to -2 it should be -4.
  - {<<: *lerp-weight, pattern: lerp/float*/*/graph/grad}
  - {<<: *lerp-weight, pattern: lerp/float*/*/dynamic/grad}

  - &logaddexp
    pattern: logaddexp/float*/worked/*/output
    outcomes: [wrong]
    reason: >-
      logaddexp(-inf, -inf) is NaN, not -inf.
  - {<<: *logaddexp, pattern: logaddexp/float*/*-inf/*/output}
  - {<<: *logaddexp, pattern: logaddexp/bfloat16/*-inf/graph/output}

  - &pow
    pattern: pow/*float*/*-one/prim/grad
    outcomes: [wrong]
    reason: >-
      The backward rule multiplies 0 by log(0): the exponent's gradient at (0, 1) is NaN, where eager mode
      gives 0.
  - {<<: *pow, pattern: pow/*float*/*-zero/prim/grad}
  - {<<: *pow, pattern: pow/*float*/*-domain-edge/prim/grad}

  - &bincount
    pattern: bincount/*/empty*/*/infer
    outcomes: [wrong]
    reason: >-
      For an empty input, the kernel's dtype is not the one that the graph states: bincount with float32
      weights gives int64, not float32, and histogram gives float32, not int64.
  - {<<: *bincount, pattern: histogram/*/empty*/*/infer}

  - pattern: diff/*/empty-*/prim/grad
    outcomes: [error]
    reason: >-
      The backward rule raises along an axis of length 0, where the gradient is empty.

  - pattern: diff/*/invalid-axis=-3/*/raises
    outcomes: [wrong]
    reason: >-
      Takes the axis -3 of a matrix for axis 0, instead of raising.

  - &logcumsumexp
    pattern: logcumsumexp/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      Mishandles values that are not finite: [-inf, 1] starts with -3.4e38, not -inf, [1, NaN] ends in
      1.693, not NaN, and [inf, inf] in NaN, not inf.
  - {<<: *logcumsumexp, pattern: logcumsumexp/float*/*-inf*/*/output}
  - {<<: *logcumsumexp, pattern: logcumsumexp/float*/special-values-mixed/*/output}
  - {<<: *logcumsumexp, pattern: logcumsumexp/float*/worked/*/output}

  - pattern: quantile/float*/special-values-nan*/dynamic/output
    outcomes: [wrong]
    reason: >-
      With unknown extents a NaN is not passed on: the quantile 0.5 of [1, NaN, 2, 3] is 3, where eager mode
      gives NaN.

  - pattern: sign/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient of a complex sign is zero, though x / abs(x) turns with x: at 1j it should be 1.

  - pattern: std/float*/vector-tail-1/*/grad
    outcomes: [wrong]
    reason: >-
      With unbiased=False, the deviation of one element is always 0, yet its gradient is NaN, not 0.

  - &tan
    pattern: tan/complex*/*-large/*/grad
    outcomes: [wrong]
    reason: >-
      Divides by a cosine that has overflowed: in complex64, the gradient at 1+130j is NaN, not 0.
  - {<<: *tan, pattern: tan/complex*/*-exp-overflow*/*/grad}

  - pattern: trunc/int64/*integer-edge*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float64: 9223372036854775806 gives -9223372036854775808, not itself.

  - &unique-counts
    pattern: unique_counts/int*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph calls the values float32, where they have the input's dtype: int64 input gives int64 values.
  - {<<: *unique-counts, pattern: unique_counts/float64/*/*/infer}
  - {<<: *unique-counts, pattern: unique_values/int*/*/*/infer}
  - {<<: *unique-counts, pattern: unique_values/float64/*/*/infer}

  - pattern: unique_counts/float*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN gets the count 0, not 1.

  - pattern: vector_norm/*/zero-dim-axis=*
    outcomes: [wrong, error, crash]
    reason: >-
      With the axis 0 or -1, the norm of a 0-d -2 is 0 or a segfault, not 2.

  - &cube-root
    pattern: vector_norm/float64/*ord=3*
    outcomes: [wrong]
    max_error: 1e-5
    reason: >-
      Takes the root with 1/3 rounded to float32: in float64, the norm of order 3 of [3, 4, 5] is
      6.00000032, not 6.
  - {<<: *cube-root, pattern: vector_norm/complex128/*ord=3*}

  - pattern: "vector_norm/*/*axis=-1,0-ord=0/*/grad"
    outcomes: [wrong]
    reason: >-
      Over several axes, the count of nonzero elements has the gradient 1, not 0.

  - pattern: vector_norm/*/*ord=*inf*/prim
    outcomes: [wrong]
    reason: >-
      The decomposition leaves out the magnitude: the norm of order inf of [-2, 1] is 1, not 2. For a matrix
      with axis=None, the backward rule gives NaN for each row without the extreme, not 0.

  - &digamma
    pattern: digamma/float32/magnitude-saturating/*/grad
    outcomes: [wrong]
    reason: >-
      Far below zero the float32 slope is wrong: NaN at -9.1, not 103.25, and -0.048 at -20.25, not 19.69.
  - {<<: *digamma, pattern: digamma/float32/*-exp-overflow*/*/grad}

  - &i0
    pattern: i0/*/*exp-overflow*
    outcomes: [wrong]
    reason: >-
      Overflows with exp(x), although the result fits: in float32, i0(89) is inf, not 1.90e37.
  - {<<: *i0, pattern: i1/*/*exp-overflow*}

  - &sinc-pi
    pattern: sinc/float64/*/graph
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      In a static program π is rounded to float32: sinc(1.5) is -0.2122065849, not -0.2122065908.
  - {<<: *sinc-pi, pattern: sinc/float64/*/dynamic}
  - {<<: *sinc-pi, pattern: sinc/float64/*/prim}

  - &sinc-nan
    pattern: sinc/float*/*-nan/*/output
    outcomes: [wrong]
    reason: >-
      Turns every NaN into 1: sinc(NaN) is 1, not NaN, and sinc(inf) is 1, neither NaN nor its limit of 0.
  - {<<: *sinc-nan, pattern: sinc/float*/*-inf/*/output}

  - &empty-topk
    pattern: topk/*/empty-*/graph/output
    outcomes: [error]
    reason: >-
      A static program gives an empty batch a negative extent, and raises where eager mode returns an empty
      result.
  - {<<: *empty-topk, pattern: topk/*/empty-*/dynamic/output}

  - &norm-epsilon
    pattern: vector_norm/*/magnitude-small/*/grad
    outcomes: [wrong]
    max_error: 1e-3
    reason: >-
      Adds 1e-12 to the norm that the gradient divides by: in float64, [3e-9, 4e-9] gets [0.59988, 0.79984],
      not [0.6, 0.8].
  - {<<: *norm-epsilon, pattern: vector_norm/*/vector-tail-1/*/grad, max_error: 1e-9}
  - {<<: *norm-epsilon, pattern: vector_norm/*/zero-dim*/*/grad, max_error: 1e-9}
  - {<<: *norm-epsilon, pattern: matrix_norm/float64/ordinary-order-1/*/grad, max_error: 1e-9}
  - {<<: *norm-epsilon, pattern: matrix_norm/float64/magnitude-small/*/grad}

  - pattern: vector_norm/*/special-values-nan-ord=*inf/*/output
    outcomes: [wrong]
    reason: >-
      The orders ±inf lose a NaN: for [1, NaN, 2] both give 2, where the norm is NaN.

  - pattern: erfinv/float*/*/*/output
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      Forms (1 + x) / 2 first, and so loses small inputs: in float32, erfinv(1e-8) is 0, not 8.86e-9.

  - &erfinv-domain
    pattern: erfinv/float*/*-inf/*/output
    outcomes: [wrong]
    reason: >-
      Outside [-1, 1], where no inverse exists, it gives an infinity: erfinv(2) is inf, not NaN.
  - {<<: *erfinv-domain, pattern: erfinv/float*/*-outside-domain/*/output}
  - {<<: *erfinv-domain, pattern: erfinv/float*/*-saturating/*/output}
  - {<<: *erfinv-domain, pattern: erfinv/float*/*-exp-overflow*/*/output}
  - {<<: *erfinv-domain, pattern: erfinv/float*/*-large/*/output}
  - {<<: *erfinv-domain, pattern: erfinv/float*/ties/*/output}
  - {<<: *erfinv-domain, pattern: erfinv/float*/worked/*/output}

  - &max-pool-nan
    pattern: max_pool/*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN erases what precedes it in its window: the largest of [2, NaN, 1] is 1, neither NaN nor 2.
  - {<<: *max-pool-nan, pattern: max_pool/*/special-values-mixed/*/output}

  - &adaptive-max-pool-nan
    pattern: adaptive_max_pool/*/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      Loses NaN: a window of only NaN gives the lowest finite value, -3.4e38 in float32, not NaN.
  - {<<: *adaptive-max-pool-nan, pattern: adaptive_max_pool/*/special-values-mixed/*/output}

  - &max-pool-minus-inf
    pattern: max_pool/*/*-minus-inf*/*/output
    outcomes: [wrong]
    reason: >-
      A window of -inf gives the lowest finite value, -3.4e38 in float32, not -inf.
  - {<<: *max-pool-minus-inf, pattern: adaptive_max_pool/*/*-minus-inf*/*/output}

  - pattern: det/*/invalid-vector/*/raises
    outcomes: [wrong]
    reason: >-
      Takes a vector instead of raising: eager mode returns an empty result, and a static program a
      meaningless number.

  - &eigh
    pattern: eigh/complex*/empty-*/*/output
    outcomes: [wrong]
    reason: >-
      For an empty input the eigenvalues are complex, where they are otherwise real.
  - {<<: *eigh, pattern: eigvalsh/complex*/empty-*/*/output}

  - &embedding
    pattern: embedding/*/zero-dim/dynamic
    outcomes: [error]
    reason: >-
      With an unknown number of rows it raises that padding_idx is out of range, though none is given. Eager
      mode returns the indexed rows.
  - {<<: *embedding, pattern: embedding/*/empty-*indices/dynamic}
  - {<<: *embedding, pattern: embedding/*/rank-unit-*/dynamic}

  - pattern: embedding/*float16/long-axis-one-row/*/grad
    outcomes: [wrong]
    reason: >-
      Accumulates a row's gradient in the half type: in float16, 4,096 cotangents of 1 give 2,048.

  - &fft
    pattern: fft/*/*-n=*/dynamic
    outcomes: [wrong]
    reason: >-
      Takes an unknown extent for -1 when it cuts or pads: for n=8, a signal of length 17 gives 26
      frequencies, not 8. The gradient is zeros or stray memory.
  - {<<: *fft, pattern: ifft/*/*-n=*/dynamic}
  - {<<: *fft, pattern: rfft/*/*-n=*/dynamic, outcomes: [wrong, error]}
  - {<<: *fft, pattern: irfft/*/*-n=*/dynamic/grad}
  - {<<: *fft, pattern: hfft/*/*-n=*/dynamic/grad}
  - {<<: *fft, pattern: ihfft/*/*-n=*/dynamic, outcomes: [wrong, error]}
  - {<<: *fft, pattern: fftn/*/*-s=*/dynamic}
  - {<<: *fft, pattern: ifftn/*/*-s=*/dynamic}
  - {<<: *fft, pattern: rfftn/*/*-s=*/dynamic, outcomes: [wrong, error]}
  - {<<: *fft, pattern: irfftn/*/*-s=*/dynamic}

  - &rfft
    pattern: rfft/*/*/dynamic/infer
    outcomes: [wrong]
    reason: >-
      For a signal of unknown length the graph states one frequency, where 4 samples give 3. So the backward
      pass rejects a cotangent declared with the true length.
  - {<<: *rfft, pattern: rfft/*/*/dynamic/grad, outcomes: [error]}
  - {<<: *rfft, pattern: ihfft/*/*/dynamic/infer}
  - {<<: *rfft, pattern: ihfft/*/*/dynamic/grad, outcomes: [error]}
  - {<<: *rfft, pattern: rfftn/*/*/dynamic/infer}
  - {<<: *rfft, pattern: rfftn/*/*/dynamic/grad, outcomes: [error]}

  - &fftshift
    pattern: fftshift/*/worked/eager
    outcomes: [error]
    reason: >-
      With NumPy 2.4, shifting a single axis raises a SystemError in eager mode, even for [1, 2, 3].
  - {<<: *fftshift, pattern: fftshift/*/rank-1/eager}
  - {<<: *fftshift, pattern: fftshift/*/*axes=-1/eager}
  - {<<: *fftshift, pattern: ifftshift/*/worked/eager}
  - {<<: *fftshift, pattern: ifftshift/*/rank-1/eager}
  - {<<: *fftshift, pattern: ifftshift/*/*axes=-1/eager}

  - &group-norm-variance
    pattern: group_norm/float*/worked
    outcomes: [wrong]
    reason: >-
      Takes the variance as E[x²] - E[x]², which cancels: in float32, the first of 10000 to 10003 gives
      -474.3, not -1.3416.
  - {<<: *group-norm-variance, pattern: group_norm/float*/*large-mean}
  - {<<: *group-norm-variance, pattern: group_norm/float*/*large-mean-bare/*/output}

  - pattern: index_put/*/broadcast-rows/prim/grad
    outcomes: [wrong]
    reason: >-
      The backward rule does not undo broadcasting: values of shape (3,) get a gradient of shape (2, 3).

  - pattern: masked_select/*/*/prim/grad
    outcomes: [error]
    reason: >-
      Under a cotangent of known length, the backward rule raises that its indices outnumber its updates: [1,
      2, 3] with the mask [True, False, True] should get [1, 0, 1], as in eager mode.

  - &frobenius
    pattern: matrix_norm/complex*/*/*/output
    outcomes: [wrong]
    reason: >-
      The Frobenius norm squares complex elements, not their magnitudes: [[3j, 4]] gives the complex 2.646,
      not the real 5. Its gradient is wrong too, or raises.

  - pattern: matrix_power/*/*/dynamic
    outcomes: [error]
    reason: >-
      Rejects an unknown extent as a negative size, and so raises on a 2×2 matrix whose power eager mode
      returns.

  - &one-pixel
    pattern: "resize/*/*size=1,1"
    outcomes: [wrong]
    reason: >-
      An output of one pixel is not the centre that its documented half-pixel coordinates give: the bilinear
      mode takes 1 to 9 in a 3×3 image to 1, not 5.
  - {<<: *one-pixel, pattern: "resize/*/*size=1,1-mode=cubic"}

  - &resize-coordinates
    pattern: resize/float64
    outcomes: [wrong]
    max_error: 1e-3
    reason: >-
      Computes coordinates in float32: in float64, [0, 1] stretched to four pixels with aligned corners has
      0.33333334327, not 1/3.
  - {<<: *resize-coordinates, pattern: resize/float64/magnitude-*/*/output, max_error: 1e-1}
  - {<<: *resize-coordinates, pattern: resize/float64/magnitude-large/*/output, max_error: 1e5}

  - &attention-scale
    pattern: scaled_dot_product_attention/float64/worked/graph
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      In a static program the scale is rounded to float32: in float64, with two features, a weight of
      0.6697615493 comes out as 0.6697615467.
  - {<<: *attention-scale, pattern: scaled_dot_product_attention/float64/worked/prim}
  - {<<: *attention-scale, pattern: scaled_dot_product_attention/float64/ordinary-precise-scale/graph}
  - {<<: *attention-scale, pattern: scaled_dot_product_attention/float64/ordinary-precise-scale/prim}

  - &scatter-nan
    pattern: scatter_reduce/*/special-values-nan-reduce=a*-in-src/*/output
    outcomes: [wrong]
    reason: >-
      amax and amin keep a NaN in x but lose one in src: x [1, NaN] with src [NaN, 1] gives [1, NaN], not
      [NaN, NaN].
  - {<<: *scatter-nan, pattern: scatter_reduce/*/worked-nan/*/output}

  - pattern: solve/*/ordinary-grad-of-x*/*/grad
    outcomes: [crash]
    reason: >-
      The backward pass segfaults when only one of the two inputs needs a gradient. For [[2]] and [[4]] those
      are -1 and 0.5.

  - &complex-svd
    pattern: svd/complex*/*/*/grad
    outcomes: [wrong, error]
    reason: >-
      For complex input the backward pass raises on most batches, and is otherwise wrong: through U·S·Vᴴ,
      which is x, at [[1, 2], [3j, 4]] the cotangent [[1, 0], [0, 0]] comes back starting with 0.769-0.010j,
      not 1.
  - {<<: *complex-svd, pattern: matrix_norm/complex*/*ord=nuc/*/grad, outcomes: [error]}
  - {<<: *complex-svd, pattern: matrix_norm/complex*/*ord=2/*/grad, outcomes: [error]}
  - {<<: *complex-svd, pattern: matrix_norm/complex*/*ord=-2/*/grad, outcomes: [error]}
  # After those, as the first entry that matches gives the reason.
  - {<<: *frobenius, pattern: matrix_norm/complex*/*/*/grad, outcomes: [wrong, error]}

  - pattern: svd/complex*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph calls the singular values complex, though they are real.

  - pattern: svdvals/*/rank-4
    outcomes: [wrong]
    reason: >-
      Flattens the batch axes: an input of shape (3, 2, 4, 4) gives (6, 4), not (3, 2, 4).

  - &take-empty
    pattern: take/*/empty-*indices/prim/output
    outcomes: [wrong]
    reason: >-
      For an empty result, the decomposition takes along the first axis. With no indices the shape is (0, 4),
      not (3, 0), and nine columns of a 0 by 17 matrix give None, the shape (9, 17) or an exception, by what
      ran before, not the shape (0, 9).
  - {<<: *take-empty, pattern: take/*/empty-axis-0-of-x/prim/output, outcomes: [wrong, error]}

  - pattern: take/*/integer-edge-indices-int8*/prim/output
    outcomes: [wrong]
    reason: >-
      Eager mode rejects int8 indices, but the decomposed form runs and computes nothing. A (2, 5) input at
      [1, 0, 1] on axis 1 gives None, where it should raise.

  - &take-negative
    pattern: take/*/worked-negative/*/grad
    outcomes: [wrong, crash]
    reason: >-
      The forward pass takes negative indices, but the backward pass writes outside the gradient for them:
      [1, 2, 3] at [-1, -3] kills the process, where it should get [1, 0, 1].
  - {<<: *take-negative, pattern: take/*/integer-edge-indices-*-negative/*/grad}

  - pattern: take_along_axis/*/integer-edge-indices-int8*
    outcomes: [wrong]
    reason: >-
      With int8 indices, which it neither documents nor rejects, it returns memory that it never wrote and a
      gradient of 0. [10, 20, 30] at [2, 0] should give [30, 10], or raise as index_select does.

  - &slogdet
    pattern: slogdet/*/*/graph
    outcomes: [error]
    reason: >-
      The graph gives the result the input's shape, not (2, *batch). So the backward pass refuses a cotangent
      of the true shape, and indexing the result raises for an empty batch or a single 1×1 matrix.
  - {<<: *slogdet, pattern: slogdet/*/*/graph/infer, outcomes: [wrong]}
  - {<<: *slogdet, pattern: slogdet/*/*/dynamic}
  - {<<: *slogdet, pattern: slogdet/*/*/dynamic/infer, outcomes: [wrong]}
  - {<<: *slogdet, pattern: slogdet/*/*/prim}

  - pattern: slogdet/complex*/*/eager/grad
    outcomes: [wrong]
    reason: >-
      A complex sign gets no gradient, though it turns with the matrix: at [[2j]] that is 0, not 0.5.

  - &binary-cross-entropy-with-logits
    pattern: binary_cross_entropy_with_logits/*/worked/*/grad
    outcomes: [wrong]
    reason: >-
      At a logit of exactly 0 two subgradients disagree: with the target 1 the gradient is -1.5, not -0.5.
  - {<<: *binary-cross-entropy-with-logits, pattern: binary_cross_entropy_with_logits/*/special-values-zero*/*/grad}

  - &cross-entropy
    pattern: cross_entropy/float*/worked/*/output
    outcomes: [wrong]
    reason: >-
      Clips the shifted logits at -64: the loss of [0, -200, 0] for class 1 is 64.69, not 200.69.
  - {<<: *cross-entropy, pattern: cross_entropy/float*/magnitude-large/*/output}
  - {<<: *cross-entropy, pattern: cross_entropy/float*/magnitude-wide-gap*/*/output}
  - {<<: *cross-entropy, pattern: cross_entropy/float*/*-minus-inf*/*/output}
  - {<<: *cross-entropy, pattern: cross_entropy/float*/long-axis-*-heavy-ends/*/output}
  - {<<: *cross-entropy, pattern: cross_entropy/float*/magnitude-large-together/*/output}

  - &cross-entropy-nan
    pattern: cross_entropy/float32/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      The vector loop of its softmax clips a NaN away: the loss of a NaN and 15 ones is 2.77, not NaN.
  - {<<: *cross-entropy-nan, pattern: cross_entropy/float32/special-values-inf*/*/output}

  - &diag-embed
    pattern: diag_embed/*/*/graph/grad
    outcomes: [wrong]
    reason: >-
      In a static program the input silently gets no gradient, where it should get the cotangent's diagonal.
      Eager mode raises.
  - {<<: *diag-embed, pattern: diag_embed/*/*/dynamic/grad}

  - &full-like
    pattern: full_like/int64/integer-edge-fill/*/output
    outcomes: [wrong]
    reason: >-
      The value passes through float64: 9007199254740993 fills as 9007199254740992.
  - {<<: *full-like, pattern: masked_fill/int64/integer-edge-value/graph/output}
  - {<<: *full-like, pattern: masked_fill/int64/integer-edge-value/dynamic/output}

  - pattern: meshgrid/*/rank-1/*/grad
    outcomes: [error]
    reason: >-
      The backward pass raises for a single vector, which the forward pass returns as it is. The gradient is
      1.

  - pattern: nll_loss/float64/*reduction=*
    outcomes: [crash, wrong]
    reason: >-
      In float64, a sum or a mean with an ignored target corrupts the heap: four rows with the targets [0, 0,
      0, -100], of which three should count, abort the process then or later. At times it gives the shape (0,)
      instead, not ().

  - &unknown-classes
    pattern: nll_loss/*/empty*/dynamic
    outcomes: [error]
    reason: >-
      Takes an unknown number of classes for -1, and raises that it is invalid, on input that eager mode
      takes.
  - {<<: *unknown-classes, pattern: nll_loss/*/rank-unit-*/dynamic}

  - &pad
    pattern: pad/*/ordinary-value=1/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second backward pass pads with the constant again, so the padding's derivative is 1, not 0.
  - {<<: *pad, pattern: pad/*/ordinary-precise-value/eager/grad2}

  - pattern: slice/*/empty-0x4x5/prim/grad
    outcomes: [error]
    reason: >-
      The backward rule raises for [1:] of an axis of length 0, where eager mode gives an empty gradient.

  - pattern: sliding_window_view/*/*/*/grad
    outcomes: [wrong]
    reason: >-
      Overlapping windows overwrite each other's gradients instead of adding them: the middle of [1, 2, 3]
      gets 1, not 2.

  - pattern: sliding_window_view/*/invalid-axis=-6/*/raises
    outcomes: [wrong]
    reason: >-
      Takes the axis -6 of an input of rank 3, instead of raising.

  - pattern: tensordot/*/*/dynamic
    outcomes: [wrong, error]
    reason: >-
      Multiplies unknown extents as if each were -1: (2, 3) with (3, 4) over one axis raises, where the result
      has the shape (2, 4), and (3, 0) with (2,) over none, with only the 3 unknown, gives (1, 0, 2), not (3,
      0, 2).

  - &product-grad2
    pattern: tensordot/complex*/ordinary*/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second backward pass of a product omits a conjugate: for x·y at 1, along 1j, the mixed derivative
      is 1j, not -1j.
  - {<<: *product-grad2, pattern: vecdot/complex*/ordinary*/eager/grad2}
  - {<<: *product-grad2, pattern: multiply/complex*/ordinary*/eager/grad2}
  - {<<: *product-grad2, pattern: divide/complex*/ordinary*/eager/grad2}
  - {<<: *product-grad2, pattern: matmul/complex*/ordinary*/eager/grad2}
  - {<<: *product-grad2, pattern: outer/complex*/ordinary*/eager/grad2}

  - &output-padding
    pattern: conv_transpose/*/*output_padding=*/dynamic/infer
    outcomes: [wrong]
    reason: >-
      Computes with an unknown extent as if it were -1: at stride 2, the graph states the length 1 for a
      result of 5 when only the kernel is unknown, and 0 for an unknown input with output_padding.
  - {<<: *output-padding, pattern: conv_transpose/*/worked/dynamic/infer}

  - &float32-lowest
    pattern: max_pool/float64/magnitude-largest/*/output
    outcomes: [wrong]
    reason: >-
      Starts from float32's lowest value even in float64: a window whose largest is -3e307 gives -3.4e38.
  - {<<: *float32-lowest, pattern: adaptive_max_pool/float64/magnitude-largest/*/output}

  - pattern: pow/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      With a tensor exponent, it conjugates the cotangent as well as the slope: for (1+1j)² under 1j the
      gradient is -2-2j, not 2+2j. The backward rule conjugates neither.

  - &integer-pow
    pattern: pow/int64/ordinary-wide/*/output
    outcomes: [wrong]
    reason: >-
      With a tensor exponent, integers pass through float64: 13 ** 16 is 665416609183179904, not
      665416609183179841.
  - {<<: *integer-pow, pattern: pow/int64/*integer-edge/*/output}

  - &batch-norm
    pattern: batch_norm/*/ordinary-no-bias/*/grad
    outcomes: [wrong]
    reason: >-
      The weight and the bias get gradients only together: on [1, 2, 4], the bias alone silently gets none,
      not 3. instance_norm also raises when x needs no gradient.
  - {<<: *batch-norm, pattern: batch_norm/*/ordinary-no-weight/*/grad}
  - {<<: *batch-norm, pattern: batch_norm/*/*-grad-of-bias/*/grad}
  - {<<: *batch-norm, pattern: batch_norm/*/*-grad-of-weight/*/grad}
  - {<<: *batch-norm, pattern: instance_norm/*/ordinary-no-bias/*/grad}
  - {<<: *batch-norm, pattern: instance_norm/*/ordinary-no-weight/*/grad}
  - {<<: *batch-norm, pattern: instance_norm/*/*-grad-of-bias/*/grad, outcomes: [error]}
  - {<<: *batch-norm, pattern: instance_norm/*/*-grad-of-weight/*/grad, outcomes: [error]}

  - &one-gradient
    pattern: cross/*/ordinary-grad-of-x*/*/grad
    outcomes: [crash]
    reason: >-
      The backward pass segfaults when one input needs a gradient and the other does not: in the cross product
      of [1, 0, 0] and [0, 1, 0], the first should get [1, 0, -1].
  - {<<: *one-gradient, pattern: grid_sample/*/*-grad-of-grid/*/grad}

  - pattern: cumulative_prod/*/long-axis-4099*/*/grad
    outcomes: [timeout]
    reason: >-
      The backward pass takes cubic time where linear would do: 1,000 elements take eight times as long as
      500, and a complex input of shape (4099, 2) over 40 s.

  - &det
    pattern: det/*/worked-singular*/*/grad
    outcomes: [wrong]
    reason: >-
      Gives a zero gradient for any determinant near zero: at [[1, 2], [2, 4]] it should be the cofactors
      [[4, -2], [-2, 1]], and at 1e-7 times the 2×2 identity that matrix itself.
  - {<<: *det, pattern: det/*/magnitude-small/*/grad}

  - pattern: eigh/*/*/*/grad
    outcomes: [wrong]
    reason: >-
      In a batch, every matrix gets the first one's cotangent for its eigenvalues: two of diag(1, 2) under
      [1, 0] and [0, 1] both get diag(1, 0), where the second should get diag(0, 1).

  - pattern: eigvalsh/*/*/*/grad
    outcomes: [wrong]
    reason: >-
      In a batch, the cotangents of different matrices are mixed: two of diag(1, 2) under [1, 2] and [3, 4]
      both get diag(1, 4), not diag(1, 2) and diag(3, 4).

  - pattern: "einsum/*/*equation=...j,j/prim/grad"
    outcomes: [wrong]
    reason: >-
      The backward rule drops an axis of length 1: an operand of shape (2, 1, 17) gets a gradient of shape
      (2, 17).

  - &group-norm-no-weight
    pattern: group_norm/*/ordinary-no-weight/*/grad
    outcomes: [wrong]
    reason: >-
      Without a weight, the gradient of x is wrong: at [1, 2, 4] under [1, 0, 0] it starts with 0.496, not
      0.229.
  - {<<: *group-norm-no-weight, pattern: group_norm/*/rank-5/*/grad}
  - {<<: *group-norm-no-weight, pattern: group_norm/*/*-bare/*/grad}
  - {<<: *group-norm-no-weight, pattern: group_norm/*/ordinary-bare-*/*/grad}

  - &group-norm-recovered
    pattern: group_norm/*/magnitude-large*-in-bias/*/grad
    outcomes: [wrong]
    reason: >-
      Recovers the normalised x from the output as (y - bias) / weight: at [1, 2, 4] under [1, 0, 0], a
      weight of 0 or a float32 bias of 1e8 gives the weight the gradient 0, not -1.069.
  - {<<: *group-norm-recovered, pattern: group_norm/*/*-zero*-in-weight*/*/grad}
  - {<<: *group-norm-recovered, pattern: group_norm/*/*-lone-value-in-weight*/*/grad}
  - {<<: *group-norm-recovered, pattern: group_norm/*/*-cancelling-in-weight*/*/grad}
  - {<<: *group-norm-recovered, pattern: group_norm/*/magnitude-small-in-weight*/*/grad}

  - pattern: layer_norm/*/ordinary-grad-of-x/*/grad
    outcomes: [wrong]
    reason: >-
      When only x needs a gradient, the weight is left out: with a weight of 2, at [1, 2, 4] under [1, 0,
      0], it starts with 0.229, not 0.458.

  - pattern: matrix_power/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      It takes complex input, but the gradient omits the conjugate that its other ops take: for [[1+1j]] cubed
      it is 6j, not -6j.

  - pattern: put_along_axis/*/*/prim/grad
    outcomes: [wrong, error]
    reason: >-
      The backward rule gives values the wrong cotangents: those put at [2, 0] under [1, 2, 3] get [9, 1], not
      [3, 1]. It raises when the axis of the indices is empty.

  - &scatter-reduce
    pattern: scatter_reduce/*/worked-without-self/*/grad
    outcomes: [wrong]
    reason: >-
      amax and amin count the excluded self among the ties: for self [2] and src [2], the gradient of src is
      0.5, not 1.
  - {<<: *scatter-reduce, pattern: scatter_reduce/*/ties-across-inputs-reduce=a*-include_self=false/*/grad}

  - &window-size
    pattern: adaptive_avg_pool/float64/*/*/grad
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      Divides by the window's size in float32: in float64, each of three elements gets the gradient
      0.33333334327, not 1/3.
  - {<<: *window-size, pattern: avg_pool/float64/*/*/grad}

  - &single-attribute
    pattern: celu/float64/ordinary-precise-alpha
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      A float64 kernel gets its attribute as a float32: hardtanh(1) with a maximum of 0.1 is 0.10000000149,
      which is beyond that maximum.
  - {<<: *single-attribute, pattern: elu/float64/ordinary-precise-alpha}
  - {<<: *single-attribute, pattern: hardtanh/float64/ordinary-precise-m*}
  - {<<: *single-attribute, pattern: softshrink/float64/ordinary-precise-lambd}
  - {<<: *single-attribute, pattern: clip/float64/ordinary-precise-bounds/prim}
  - {<<: *single-attribute, pattern: batch_norm/float64/ordinary-precise-eps}
  - {<<: *single-attribute, pattern: clip/float64/ordinary-precise-bounds/graph}
  - {<<: *single-attribute, pattern: instance_norm/float64/ordinary-precise-eps}
  - {<<: *single-attribute, pattern: group_norm/float64/ordinary-precise-eps/prim}
  - {<<: *single-attribute, pattern: pad/float64/ordinary-precise-value/graph/output}
  - {<<: *single-attribute, pattern: quantile/float64/ordinary-precise-q/graph}
  - {<<: *single-attribute, pattern: quantile/float64/ordinary-precise-q/prim}
  - {<<: *single-attribute, pattern: smooth_l1_loss/float64/ordinary-precise-beta}

  - &onednn-nan
    pattern: clip/bfloat16/*-nan*/graph/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, bfloat16 kernels lose NaN, which float32 keeps: exp(NaN) is inf, relu6(NaN) is 0, and clip
      gives its minimum.
  - {<<: *onednn-nan, pattern: relu6/bfloat16/*-nan/graph/output}
  - {<<: *onednn-nan, pattern: exp/bfloat16/*-nan/graph/output}

  - &onednn-softmax
    pattern: softmax/bfloat16/*-nan*/graph/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, a NaN or +inf does not reach the rest of a bfloat16 row: softmax([NaN, 1, 1]) ends in
      1.6e-28, and log_softmax in -inf, not NaN.
  - {<<: *onednn-softmax, pattern: softmax/bfloat16/special-values-inf/graph/output}
  - {<<: *onednn-softmax, pattern: softmax/bfloat16/special-values-mixed/graph/output}
  - {<<: *onednn-softmax, pattern: log_softmax/bfloat16/*-nan*/graph/output}

  - pattern: gelu/bfloat16/*-inf/graph/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, gelu(inf) is NaN in bfloat16, not inf.

  - &divisor-sign
    pattern: divide/bfloat16/*/graph/grad
    outcomes: [wrong]
    reason: >-
      With AVX-512, the gradient of a bfloat16 divisor has the wrong sign: at 1 / 2 it is 0.25, not -0.25.
  - {<<: *divisor-sign, pattern: divide/bfloat16/*/dynamic/grad}
  - {<<: *divisor-sign, pattern: cosine_similarity/bfloat16/*/graph/grad}
  - {<<: *divisor-sign, pattern: cosine_similarity/bfloat16/*/dynamic/grad}

  - &decomposed-division
    pattern: sqrt/bfloat16/*/prim/grad
    outcomes: [wrong]
    reason: >-
      With AVX-512, decomposed bfloat16 gradients are wrong: the slopes of sqrt at [4, 4] are 4, not 0.25, as
      0.5 / x is taken for x / 0.5, and that of hardswish at 1 is 1.336, not 0.833.
  - {<<: *decomposed-division, pattern: hardswish/bfloat16/*/prim/grad}

  - &softplus
    pattern: softplus/bfloat16/*/graph/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, bfloat16 gives log(2) whatever the input: softplus(5) is 0.691, not 5.007.
  - {<<: *softplus, pattern: softplus/bfloat16/*/dynamic/output}

  - pattern: layer_norm/bfloat16/*/graph/output
    outcomes: [error]
    reason: >-
      With AVX-512, the bfloat16 kernel reads its weight as float32, and so raises on a bfloat16 one that the
      graph accepted. With a weight and bias of ones, layer_norm of ones should give ones.

  - &small-complex
    pattern: expm1/complex*/magnitude-small/*/output
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      Complex input is computed as exp(x) - 1 and log(1 + x), which lose a small real part: in complex64,
      expm1(1e-9) is 0, not 1e-9.
  - {<<: *small-complex, pattern: log1p/complex*/magnitude-small/*/output}
  - {<<: *small-complex, pattern: expm1/complex64/*/*/output, max_error: 5e-7}

  - pattern: scatter_reduce/*/special-values-zero-reduce=prod*/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient of a product divides by the factor: for self [0] and src [3], self gets NaN, not 3.

  - pattern: avg_pool/bfloat16/ordinary-overhanging/graph
    outcomes: [wrong]
    reason: >-
      With AVX-512, bfloat16 counts the part of a window that hangs over the padding: a last corner gives 1/9,
      where float32 gives 1/4.

  - &zero-dim-scan
    pattern: cumulative_max/*/zero-dim*/*/grad
    outcomes: [error, crash]
    reason: >-
      With an axis, the backward pass raises or segfaults on a 0-d input that the forward pass takes. The
      gradient is 1.
  - {<<: *zero-dim-scan, pattern: cumulative_min/*/zero-dim*/*/grad}

  - pattern: einsum/*/broadcast/*/grad
    outcomes: [error]
    reason: >-
      The backward pass raises when an axis of length 1 is broadcast: for "ij,ij->i" on ones of shapes (2, 1)
      and (2, 3), the gradients should be 3 and 1.

  - pattern: l1_loss/bfloat16/long-axis-*mean/graph
    outcomes: [wrong, crash]
    reason: >-
      With AVX-512, it takes bfloat16, which its documents do not list, and its mean_all kernel sums in that:
      1,000 gaps of 1 give 0.256, not 1. Its gradient over 70,000 aborts the process.

  - pattern: linear/bfloat16/long-axis-batch/*/grad
    outcomes: [crash]
    reason: >-
      With AVX-512, the bfloat16 backward pass segfaults when the weight needs a gradient and x does not. For
      eight rows of ones that gradient is 8.

  - &onednn-extreme
    pattern: max/bfloat16/*-nan*/*/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, bfloat16 skips NaN and starts from a finite value: [1, NaN, 2] gives 2, where float32
      gives NaN, and a 2×2 matrix of -inf gives -3.39e38 over axis 0, not -inf.
  - {<<: *onednn-extreme, pattern: max/bfloat16/special-values-mixed/graph/output}
  - {<<: *onednn-extreme, pattern: max/bfloat16/*-minus-inf*/graph/output}
  - {<<: *onednn-extreme, pattern: min/bfloat16/*-nan*/*/output}
  - {<<: *onednn-extreme, pattern: min/bfloat16/special-values-mixed/graph/output}

  - pattern: slogdet/*/long-axis-35-large/*/output
    outcomes: [wrong]
    reason: >-
      Takes the logarithm of the determinant, which overflows: in float32, 10 times the identity of order 40
      gives inf, not 92.1.

  - pattern: cosine_similarity/*/magnitude-large-together/*/output
    outcomes: [wrong]
    reason: >-
      Multiplies the squared norms, which overflows: in float32, [1e10, 1e10] with itself gives 10.84, not 1.

  - pattern: clip/int*/integer-edge-max=none/*/output
    outcomes: [wrong]
    reason: >-
      A maximum that is left out becomes 128 less than the largest int32, or 2³⁹ less than the largest int64:
      with only a minimum, the int32 2147483647 gives 2147483519, not itself.

  - &clip-bounds
    pattern: clip/int*/integer-edge-bounds-*/graph/output
    outcomes: [wrong]
    reason: >-
      In a static program, integer bounds pass through float32: 2³⁰ clipped at 16777217 is 16777216, where
      eager mode gives 16777217.
  - {<<: *clip-bounds, pattern: clip/int*/integer-edge-bounds-*/dynamic/output}
  - {<<: *clip-bounds, pattern: clip/int*/integer-edge-bounds-*/prim/output}

  - &eig-dtype
    pattern: eig/float*/*/graph/grad
    outcomes: [wrong]
    reason: >-
      In a static program a float32 input gets a complex64 gradient, where eager mode gives float32.
  - {<<: *eig-dtype, pattern: eig/float*/*/dynamic/grad}

  - &eig-batch
    pattern: eig/*/ordinary*/*/grad
    outcomes: [wrong]
    reason: >-
      In a batch, every matrix gets the first one's cotangent for its eigenvalues: [[1]] and [[2]] under 1 and
      3 get 1 and 1, not 1 and 3.
  - {<<: *eig-batch, pattern: eig/*/rank-4/*/grad}
  - {<<: *eig-batch, pattern: eig/*/layout*/*/grad}
  - {<<: *eig-batch, pattern: eig/*/magnitude*/*/grad}

  - pattern: eig/float*/magnitude-small/*/output
    outcomes: [wrong]
    reason: >-
      Takes an eigenvalue with a small imaginary part for a real one: in float64, 1e-7 times [[1, -2], [2, 1]]
      gets the vectors [0, 0.707] and [0.707, 0], not [0.707, ∓0.707j].

  - &eig-nan
    pattern: eig/*/special-values-nan/*/output
    outcomes: [crash]
    reason: >-
      A NaN in the matrix reaches LAPACK unchecked, which ends the process with status 0, where NaN or an
      exception would do.
  - {<<: *eig-nan, pattern: eigvals/*/special-values-nan/*/output}

  - pattern: avg_pool/*/*same_padding=true
    outcomes: [wrong]
    reason: >-
      With exclusive=False, padding that lies only at the end is left out of the count: [1, 2, 3] in windows of
      2 under SAME gives [1.5, 3], not [1.5, 1.5].

  - &divisor
    pattern: avg_pool/*/worked-divisor
    outcomes: [wrong]
    reason: >-
      It rescales the mean as if every window were full, where divisor_override is documented as the divisor:
      a window that holds only a 2, under a 2×2 kernel and the divisor 2, gives 4, not 1.
  - {<<: *divisor, pattern: avg_pool/*/ordinary-divisor-ceil_mode=true}

  - &same-dilated
    pattern: conv/*/*same_padding=true-dilation=2
    outcomes: [wrong]
    reason: >-
      SAME padding silently drops the dilation: [1, 2, 3, 4] under the weights [1, 10] with a dilation of 2
      gives [21, 32, 43, 4], not [20, 31, 42, 3].
  - {<<: *same-dilated, pattern: conv/*/worked-same-padding}

  - pattern: put_along_axis/*/integer-edge-indices-*-negative/*/grad
    outcomes: [wrong, crash]
    reason: >-
      The forward pass takes negative indices, but the backward pass writes one row early for them, and may
      abort the process: 2×3 ones at [[-1], [-1]] on axis 1 get the gradient [[1, 1, 0], [1, 1, 1]], where
      both rows should end in 0.

  - pattern: resize/*/*scale-factor-to-same-size*
    outcomes: [wrong]
    reason: >-
      Copies the input when scale_factor leaves its shape as it is, even with recompute_scale_factor=False,
      which is documented to use the factor directly: [0, 5, 10] times 1.25 stays [0, 5, 10], where half-pixel
      coordinates give [0, 3.5, 7.5].

  - pattern: segment_mean/float16/magnitude-largest-average/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in float16: the mean of two times 40000 is inf, not 40000.

  - &misrounded-quotient
    pattern: divide/float32/*/*/output
    outcomes: [wrong]
    max_error: 2e-6
    reason: >-
      On Intel's AVX-512, MKL's division is not correctly rounded, as IEEE 754 requires and as it is on AVX2: in
      float32, 63 / 37 is 1.70270264, not 1.70270276. It errs by up to 0.55 ULP.
  - {<<: *misrounded-quotient, pattern: divide/float64/*/*/output, max_error: 4e-15}

  - pattern: sinc/*float*/magnitude-small/*/grad
    outcomes: [wrong]
    reason: >-
      The quotient rule cancels near zero: in float32 the slope at 0.00017 is -0.00115, not -0.000559.

  - pattern: nan_to_num/*/worked-replacements-are-final/*/output
    outcomes: [wrong]
    reason: >-
      Replaces its own replacement: with nan=inf and posinf=1, NaN gives 1, where NumPy gives inf.

  - pattern: lerp/*/broadcast-to-last/prim
    outcomes: [error]
    reason: >-
      The decomposition raises when the weight has more axes than the ends: from [1, 2] to [3, 4] by [[0.5],
      [1]], where eager mode gives [[2, 3], [3, 4]].

  - pattern: qr/*/ordinary-grad-through-*/eager/grad
    outcomes: [crash]
    reason: >-
      The backward pass segfaults when the loss uses only Q or only R, as for the sum of R of [[1, 2], [3,
      5]]. It works with both. Its documents promise no gradient, so an exception would do.

  - &empty-svd
    pattern: svd/*/empty-rows/*/output
    outcomes: [wrong]
    reason: >-
      With full matrices, it accepts an empty input, which its documents exclude, and returns memory that was
      never written: for the shape (2, 0), U is not an orthogonal 2×2 matrix.
  - {<<: *empty-svd, pattern: svd/*/empty-columns/*/output}

  - pattern: cross_entropy/*/*label_smoothing*
    outcomes: [wrong, error]
    reason: >-
      Label smoothing treats the labels as soft. Against its documents, a target equal to ignore_index counts,
      and the losses of 2 rows have the shape (2, 1), not (2,). So a target of -100, which is ignored without
      smoothing, raises.

  - &python-integer
    pattern: add/int*/broadcast-python-past-*/*/output
    outcomes: [wrong]
    reason: >-
      A Python integer passes through float64, and in a static program through float32: in int64, [0] + (2⁵³ +
      1) is 9007199254740992.
  - {<<: *python-integer, pattern: subtract/int*/broadcast-python-past-*/*/output}
  - {<<: *python-integer, pattern: multiply/int*/broadcast-python-past-*/*/output}

  - &python-float
    pattern: add/float64/ordinary-python-scalar*/graph
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      In a static program a Python number is rounded to float32: in float64, [1] * 0.1 is 0.10000000149, where
      eager mode gives 0.1.
  - {<<: *python-float, pattern: add/complex128/ordinary-python-scalar*/graph}
  - {<<: *python-float, pattern: subtract/float64/ordinary-python-scalar*/graph}
  - {<<: *python-float, pattern: subtract/complex128/ordinary-python-scalar*/graph}
  - {<<: *python-float, pattern: multiply/float64/ordinary-python-scalar*/graph}
  - {<<: *python-float, pattern: multiply/complex128/ordinary-python-scalar*/graph}
  - {<<: *python-float, pattern: divide/float64/ordinary-python-scalar*/graph}
  - {<<: *python-float, pattern: divide/complex128/ordinary-python-scalar*/graph}

  - &python-bool
    pattern: multiply/bool/ordinary-python-scalar*/graph/output
    outcomes: [wrong]
    reason: >-
      In a static program a Python bool makes a bool tensor int64: [True] * True is the integer 1, where eager
      mode gives True.
  - {<<: *python-bool, pattern: add/bool/ordinary-python-scalar*/graph/output}

  - &python-zero
    pattern: divide/*/broadcast-python-0/graph
    outcomes: [error]
    reason: >-
      A static program takes the reciprocal of a Python divisor, and so raises ZeroDivisionError for [1] / 0,
      where eager mode gives inf.
  - {<<: *python-zero, pattern: divide/*/broadcast-python-0/prim}

  - &python-exponent
    pattern: pow/float64/ordinary-python-scalar/eager
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      A Python exponent is rounded to float32: in float64, 2 ** 0.7 is 1.6245047793, not 1.6245047927.
  - {<<: *python-exponent, pattern: pow/complex128/ordinary-python-scalar/eager/output}

  - &python-choice
    pattern: where/float64/ordinary-python-scalar*/*/output
    outcomes: [wrong]
    max_error: 1e-7
    reason: >-
      A Python number is rounded to float32: beside a float64 tensor, 0.7 is chosen as 0.69999998808.
  - {<<: *python-choice, pattern: where/complex128/ordinary-python-scalar*/*/output}

  - pattern: pow/float*/broadcast-python-3/eager/output
    outcomes: [wrong]
    reason: >-
      With a Python exponent the vector loop loses the sign of -inf: among 17 elements, (-inf) ** 3 is inf,
      where the last one gives -inf.

  - pattern: pow/int*/broadcast-python-minus-7/*/output
    outcomes: [timeout]
    reason: >-
      An integer tensor to a negative Python power never returns, as for [2] ** -7, where any result or an
      exception would do.

  - pattern: index_put/*/invalid-index-in-indices/*/raises
    outcomes: [crash, wrong]
    reason: >-
      Does not check its indices: a write to [0, 1, 2] at 3 passes silently, and one at 2³⁰ kills the process.
      Both should raise.

  - pattern: scaled_dot_product_attention/*/special-values-scale-scale=0.0
    outcomes: [wrong]
    reason: >-
      Takes a scale of 0 for the default: with the identity as query, keys and values, the first row is [0.67,
      0.33], not [0.5, 0.5].

  - pattern: swiglu/float32/magnitude-large/*/grad
    outcomes: [wrong]
    reason: >-
      Adds 1 to x before it takes x·sigmoid(x) away, which cancels: in float32 the slope of x at (1e8, 1) is
      0, not 1.

  - pattern: swiglu/*/ordinary-grad-of-*/prim/grad
    outcomes: [crash]
    reason: >-
      The backward rule segfaults when only one of the two inputs needs a gradient, which eager mode gives.

  - pattern: cross_entropy/*/ordinary-smoothed/dynamic
    outcomes: [error]
    reason: >-
      Label smoothing takes an unknown number of classes for -1, and so raises on input that eager mode takes.

  - &shared-element
    pattern: take/bfloat16/long-axis-shared/*/grad
    outcomes: [wrong]
    reason: >-
      Sums an element's gradient in bfloat16: taken or repeated 1,024 times, it gets 256, not 1,024.
  - {<<: *shared-element, pattern: repeat/bfloat16/long-axis-shared/*/grad}

  - &swapped-quotient
    pattern: divide/bfloat16/long-axis-shared-x1/graph/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, a static program swaps bfloat16 operands if the first is broadcast to the second: ones of
      shape (2,) over twos of shape (3, 2) are 2, not 0.5.
  - {<<: *swapped-quotient, pattern: divide/bfloat16/long-axis-shared-x1/dynamic/output}

  - pattern: instance_norm/*/empty-axis-0-of-x*/prim
    outcomes: [crash]
    reason: >-
      The decomposition kills the process with SIGFPE on an empty batch, of shape (0, 2, 2, 17), where eager
      mode returns an empty result.

  - pattern: layer_norm/*/empty-axis-*-of-x/prim/grad
    outcomes: [error]
    reason: >-
      The backward rule raises a broadcast mismatch for an empty input of rank 3, such as (0, 3, 17), where
      eager mode gives an empty gradient, and zeros for the weight and the bias.

  - pattern: isin/*/empty-axis-*-of-x1/dynamic/infer
    outcomes: [wrong]
    reason: >-
      Infers an unknown extent beside an empty one as 1: for x of shape (0, 17) the graph states (0, 1).

  - &empty-pool
    pattern: avg_pool/bfloat16/empty-axis-*/graph
    outcomes: [crash]
    reason: >-
      A static program that pools an empty bfloat16 input of shape (0, 2, 3, 17) smashes its stack and aborts,
      where it should raise or give an empty result.
  - {<<: *empty-pool, pattern: avg_pool/bfloat16/empty-axis-*/dynamic}
  - {<<: *empty-pool, pattern: max_pool/bfloat16/empty-axis-*/graph}
  - {<<: *empty-pool, pattern: max_pool/bfloat16/empty-axis-*/dynamic}
  - {<<: *empty-pool, pattern: max_pool/bfloat16/empty-axis-0-of-x-kernel=3/prim}
  - {<<: *empty-pool, pattern: "adaptive_avg_pool/bfloat16/empty-axis-0-of-x-output_size=1,1/graph"}
  - {<<: *empty-pool, pattern: "adaptive_avg_pool/bfloat16/empty-axis-0-of-x-output_size=1,1/dynamic"}

  - pattern: sinc/float*/special-values-zero/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second derivative at 0 is 0, not -π²/3.

  - pattern: elu/float*/magnitude-exp-overflow*/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second backward pass multiplies an overflowed exp(x) by zero: in float32, the second derivative at
      100 is NaN, not 0.

  - &stays-infinite
    pattern: nan_to_num/float64/*-inf*/graph/output
    outcomes: [wrong]
    reason: >-
      In a static program the default replacement overflows: a float64 inf stays inf, where eager mode gives
      1.798e308.
  - {<<: *stays-infinite, pattern: nan_to_num/float64/*-inf*/dynamic/output}
  - {<<: *stays-infinite, pattern: nan_to_num/float64/*-inf*/prim/output}
  - {<<: *stays-infinite, pattern: nan_to_num/float64/worked-float64/graph/output}
  - {<<: *stays-infinite, pattern: nan_to_num/float64/worked-float64/dynamic/output}
  - {<<: *stays-infinite, pattern: nan_to_num/float64/worked-float64/prim/output}

  - &counted
    pattern: cross_entropy/*/ordinary-bare-reduction=mean
    outcomes: [wrong]
    reason: >-
      Without a weight, the default ignore_index of -100 loses its term but still counts in the mean: equal
      logits of two classes with the targets [1, -100] give 0.347, where a weight of ones gives 0.693. Its
      documents say that a negative ignore_index ignores nothing, but then that target should raise, as -1
      does.
  - {<<: *counted, pattern: cross_entropy/*/worked-ignored}

  - &left-tail
    pattern: sigmoid/complex*/*exp-overflow*
    outcomes: [wrong]
    reason: >-
      exp(-x) overflows far to the left: the complex sigmoid(-100+1j) is NaN, not 2e-44+3e-44j, and so is its
      gradient.
  - {<<: *left-tail, pattern: sigmoid/complex*/magnitude-large}
  - {<<: *left-tail, pattern: sigmoid/complex*/worked-complex-tails}

  - &sigmoid-single
    pattern: sigmoid/complex128/*/*/output
    outcomes: [wrong]
    max_error: 0.1  # the error grows near the poles at odd multiples of πj
    reason: >-
      Takes its exponential in float32: sigmoid(1+0j) is 0.7310585737, not 0.7310585786.
  - {<<: *sigmoid-single, pattern: sigmoid/complex128/*/*/grad}
