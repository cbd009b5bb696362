# Defects of Paddle 3.3.1 on the CPU. Each was reproduced without optest.
format: 1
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
      A row with NaN or +inf, or only -inf, can give finite weights: 16 ones and a NaN give 0.0625, not
      NaN.
  - {<<: *softmax-nan, pattern: softmax/float32/special-values-inf/*/output}
  - {<<: *softmax-nan, pattern: softmax/float32/special-values-mixed/*/output}
  - {<<: *softmax-nan, pattern: softmax/float32/special-values-minus-inf*/*/output}

  - pattern: relu/float*/*-nan/*/output
    outcomes: [wrong]
    reason: >-
      relu(NaN) is 0, not NaN.

  - &one-element
    pattern: relu/float*/zero-dim/prim/grad
    outcomes: [wrong]
    reason: >-
      Through the decomposition, the gradient of a 0-d input has the shape (1,), not ().
  - {<<: *one-element, pattern: maximum/float*/zero-dim/prim/grad}
  - {<<: *one-element, pattern: minimum/float*/zero-dim/prim/grad}

  - &conjugate
    pattern: multiply/complex*/*/prim/grad
    outcomes: [wrong]
    reason: >-
      The backward rules omit the conjugate that eager mode takes: the gradient of x·x at 1j is 2j, not
      -2j.
  - {<<: *conjugate, pattern: divide/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: exp/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: tanh/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: sin/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: cos/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: log/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: sqrt/complex*/*/prim/grad}
  - {<<: *conjugate, pattern: square/complex*/*/prim/grad}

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

  - pattern: matmul/int*/integer-edge-exact*/*/output
    outcomes: [wrong]
    reason: >-
      Integers pass through float32: [[16777217]] times [[1]] gives 16777216.

  - pattern: matmul/*/broadcast-batch
    outcomes: [wrong, error, crash, timeout]
    reason: >-
      (2, 1, 3, 4) times (3, 4, 5) is inferred as (2, 1, 3, 5), not (2, 3, 3, 5). The backward pass
      raises, and the integer kernel writes past its output, then crashes or hangs.

  - pattern: matrix_rank/*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph gives the result the input's dtype, though it is int64.

  - &of-nothing
    pattern: amax/*/invalid-empty*/*/raises
    outcomes: [wrong]
    reason: >-
      Reducing an axis of length 0 returns 0 instead of raising.
  - {<<: *of-nothing, pattern: amin/*/invalid-empty*/*/raises}
  - {<<: *of-nothing, pattern: argmax/*/invalid-empty*/*/raises}
  - {<<: *of-nothing, pattern: argmin/*/invalid-empty*/*/raises}

  - &rank-5
    pattern: max/float*/rank-5-axis=0,1/*/grad
    outcomes: [wrong]
    reason: >-
      Over several axes of an input of rank 5 or more, the gradient is uninitialised memory.
  - {<<: *rank-5, pattern: "max/float*/rank-6-axis=1,3,-1/*/grad"}
  - {<<: *rank-5, pattern: "min/float*/rank-5-axis=0,1/*/grad"}
  - {<<: *rank-5, pattern: "min/float*/rank-6-axis=1,3,-1/*/grad"}

  - pattern: median/float*/*-nan*/dynamic/grad
    outcomes: [wrong]
    reason: >-
      With an even length, a NaN in a later row misplaces the gradient: in [[1, 2, 3, 4], [NaN, 1, 2, 3]]
      the first row gets [0.5, 0.5, 0, 0], not [0, 0.5, 0.5, 0].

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
      The backward rule raises for a 0-d input with axis 0 or -1, which eager mode accepts. The gradient
      is 1.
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
      For a 0-d input with axis 0 or -1, the decomposition divides by a wrong count: the mean of 2 is inf.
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
  - {<<: *prod-zero, pattern: prod/float*/special-values-cancelling/*/grad}

  - pattern: prod/complex*/*/*/grad
    outcomes: [wrong]
    reason: >-
      Omits the conjugate that its other ops take: the gradient at [1j, 2+1j] is [2+1j, 1j], not [2-1j,
      -1j].

  - &same-shape
    pattern: reduce_as/bool/zero-dim/*/infer
    outcomes: [wrong]
    reason: >-
      With nothing to reduce, the result keeps its dtype, though the graph and the documents say int64.
  - {<<: *same-shape, pattern: reduce_as/bool/rank-same-shape/*/infer}
  - {<<: *same-shape, pattern: reduce_as/int32/zero-dim/*/infer}
  - {<<: *same-shape, pattern: reduce_as/int32/rank-same-shape/*/infer}

  - pattern: reduce_as/*/broadcast-added-and-stretched/prim/grad
    outcomes: [error]
    reason: >-
      The backward rule raises when the target both lacks an axis and has one of length 1.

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
    pattern: segment_min/float*/*-nan/*/output
    outcomes: [wrong]
    reason: >-
      A NaN erases what precedes it in its segment: the minimum of [1, NaN, 2] is 2, neither NaN nor 1.
  - {<<: *segment-nan, pattern: segment_min/float*/special-values-mixed/*/output}
  - {<<: *segment-nan, pattern: segment_max/float*/*-nan/*/output}
  - {<<: *segment-nan, pattern: segment_max/float*/special-values-mixed/*/output}

  - &half-sum
    pattern: segment_sum/float16/long-axis*/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in float16: 4,096 times 0.125 sums to 256, not 512.
  - {<<: *half-sum, pattern: segment_mean/float16/long-axis*/*/output}

  - &empty-unique
    pattern: unique/*/empty-axis=*/graph/output
    outcomes: [crash]
    reason: >-
      A static program segfaults on an empty input with an axis.
  - {<<: *empty-unique, pattern: unique/*/empty-axis=*/dynamic/output}
  - {<<: *empty-unique, pattern: unique_consecutive/*/empty-axis=*/graph/output}
  - {<<: *empty-unique, pattern: unique_consecutive/*/empty-axis=*/dynamic/output}

  - &unique-inferred
    pattern: unique/int*/*/*/infer
    outcomes: [wrong]
    reason: >-
      The graph calls outputs float32 whatever they are, such as the int64 inverse.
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
      For [3, NaN, 1], the NaN gets the index 0, the count 0 and an uninitialised inverse.

  - pattern: unique/float*/special-values-nan-axis=*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN breaks the sort of slices: [[1, 1], [NaN, 1], [1, 1]] keeps [1, 1] twice.

  - &leading-nan
    pattern: unique_consecutive/float*/special-values-nan-first/*/output
    outcomes: [wrong, crash]
    reason: >-
      A leading NaN is emitted twice, which can overrun the output: [NaN, 1, 1] gives [NaN, NaN, 1].
  - {<<: *leading-nan, pattern: unique_consecutive/float*/special-values-nan-filled/*/output}
  - {<<: *leading-nan, pattern: unique_consecutive/float*/long-axis-*-nan/*/output}
