# Defects of PyTorch 2.13.0 on the CPU. Each was reproduced without optest.
format: 1
issues:
  - pattern: log_softmax/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 zeros give -inf, not -11.156.

  - pattern: logsumexp/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 times 0.125 gives inf, not
      11.281.

  - pattern: nanmean/float16/long-axis-70000-outer*
    outcomes: [wrong]
    reason: >-
      Along an axis, the count overflows float16: the mean of 70,000 times 0.125 is 0, and so is its
      gradient.

  - &no-axes
    pattern: nansum/*/ordinary-axis=empty/*/infer
    outcomes: [wrong, error]
    reason: >-
      For dim=[], the kernel reduces every axis but tracing reduces none, so the graph has the wrong
      shape.
  - {<<: *no-axes, pattern: nansum/*/ordinary-axis=empty/graph/grad}
  - {<<: *no-axes, pattern: nansum/*/ordinary-axis=empty/dynamic/grad}
  - {<<: *no-axes, pattern: nansum/*/ordinary-axis=empty/prim/grad}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/*/infer}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/graph/grad}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/dynamic/grad}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/prim/grad}

  - pattern: prod/*float16/long-axis-*/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in the half type: in bfloat16, 1,000 factors of 1 - 1/256 give 0.0160, not 0.0200.

  - pattern: sum/int8/as-int32/prim/output
    outcomes: [wrong]
    reason: >-
      Decomposed, a sum with dtype=int32 returns int64.

  - pattern: var/*/ordinary-axis=empty/*/grad
    outcomes: [wrong]
    reason: >-
      For dim=[], the backward pass divides by 1, not by the count: at [1, 2, 6] it gives [-4, -2, 6],
      three times too much.

  - &empty-segments
    pattern: segment_sum/*/empty
    outcomes: [error]
    reason: >-
      Raises on data without rows, where the result is empty.
  - {<<: *empty-segments, pattern: segment_mean/*/empty}
  - {<<: *empty-segments, pattern: segment_min/*/empty}
  - {<<: *empty-segments, pattern: segment_max/*/empty}

  - &negative-ties
    pattern: segment_min/*/ties*/*/grad
    outcomes: [wrong]
    reason: >-
      Shares a tie's gradient only when it is positive: at [2, 2] a cotangent of 1 gives [0.5, 0.5], and
      -1 gives [-1, -1]. In half types, rounding makes ties in any input.
  - {<<: *negative-ties, pattern: segment_min/*/special-values*/*/grad}
  - {<<: *negative-ties, pattern: segment_min/*/vector-tail-67-*/*/grad}
  - {<<: *negative-ties, pattern: segment_min/*/layout-broadcast/*/grad}
  - {<<: *negative-ties, pattern: segment_min/*float16/*/*/grad}
  - {<<: *negative-ties, pattern: segment_max/*/ties*/*/grad}
  - {<<: *negative-ties, pattern: segment_max/*/special-values*/*/grad}
  - {<<: *negative-ties, pattern: segment_max/*/vector-tail-67-*/*/grad}
  - {<<: *negative-ties, pattern: segment_max/*/layout-broadcast/*/grad}
  - {<<: *negative-ties, pattern: segment_max/*float16/*/*/grad}

  - &half-sum
    pattern: segment_sum/*float16/long-axis*/*/output
    outcomes: [wrong]
    reason: >-
      Accumulates in the half type: in float16, 4,096 times 0.125 sums to 256, not 512.
  - {<<: *half-sum, pattern: segment_mean/*float16/long-axis*/*/output}

  - pattern: unique/*float*/special-values-nan-axis=*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN breaks the sort of slices: [[1, 1], [NaN, 1], [1, 1]] keeps [1, 1] twice.

  - pattern: unique_consecutive/*/*axis=-1/*/infer
    outcomes: [wrong]
    reason: >-
      For dim=-1, tracing gives an input of shape (2, 5) a result of shape (2, ?, 2, 5), not (2, ?).
