# Defects of MLX on the CPU.
# They come from the standard level in float32 and float16, and the quick level in the other dtypes.
format: 2
device: cpu
seen_on: "0.32.5"
issues:
  - reason: >-
      The backward pass segfaults on a row that holds a NaN.
    patterns:
      - cumulative_max/*/*nan*/*/grad
      - cumulative_max/*/special-values-mixed*/*/grad
      - cumulative_min/*/*nan*/*/grad
      - cumulative_min/*/special-values-mixed*/*/grad
    outcomes: [crash]
    severity: critical

  - reason: >-
      Segfaults on rows of one element, such as an input of shape (6, 1), and at times on an empty one.
    patterns: [log_softmax/*/vector-tail-1, log_softmax/*/empty*]
    outcomes: [crash]
    severity: critical

  - reason: >-
      Kills the process with SIGFPE when there are no heads, as for a query of shape (1, 0, 3, 4).
    patterns: [scaled_dot_product_attention/*/empty-axis-1*]
    outcomes: [crash]
    severity: critical

  - reason: >-
      The gradient is NaN, not 0, where each deviation is of one element.
    patterns: [std/*/*axis=empty/*/grad, std/*/zero-dim*/*/grad, std/*/vector-tail-1/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      The slope at 0 is 0, not 1.
    patterns: [celu/*/*zero*/*/grad, celu/*/worked/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      The gradient is NaN where exp(x) overflows, although that branch is not taken: the slope of elu at 100
      is 1.
    patterns:
      - elu/*/magnitude*/*/grad
      - elu/*/vector-tail*/*/grad
      - elu/*/layout-stepped-*/*/grad
      - elu/*/worked/*/grad
      - selu/*/magnitude*/*/grad
      - selu/*/vector-tail-*-*/*/grad
      - selu/*/vector-tail-largest/*/grad
      - selu/*/vector-tail-saturating/*/grad
      - selu/*/layout-stepped-*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, number]
    max_relative_error: 4.0e-05

  - reason: >-
      Its scale is rounded to five digits: selu(-1.966908) is -1.5121565, not -1.5121611.
    patterns: [selu/float32, selu/float64]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 5.0e-05

  - reason: >-
      Scans accumulate in float16: the running sum of 4,099 times 0.125 stops at 256, and should reach 512.
    patterns:
      - cumulative_sum/float16/long-axis*
      - cumulative_prod/float16/long-axis*
      - logcumsumexp/float16/long-axis*
      - logcumsumexp/float16/vector-tail*
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      A gradient that many outputs share is summed in float16: 4,099 times 0.25 gives 512, not 1024.75.
    patterns:
      - embedding/float16/long-axis*/*/grad
      - take/float16/long-axis*/*/grad
      - take_along_axis/float16/long-axis*/*/grad
      - cumulative_min/float16/long-axis*/*/grad
      - cumulative_max/float16/long-axis*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      Sums its exponentials in float16: 4,099 equal logits each get 0.000488, not 0.000244.
    patterns: [softmax/float16/long-axis*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Along an outer axis, the sum of exponentials overflows float16: the logsumexp of 70,000 times 0.125 is
      inf, not 11.281.
    patterns: [logsumexp/float16/long-axis-70000-outer*, log_softmax/float16/long-axis-70000-outer*]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      The sum behind a mean is rounded to float16, where it overflows: the mean of 70,000 ones is inf.
    patterns:
      - mean/float16/long-axis-70000*
      - mean/float16/magnitude-largest-average
      - l1_loss/float16/long-axis*
      - mse_loss/float16/long-axis*
      - smooth_l1_loss/float16/long-axis*
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      Squares and their sums overflow float16, although their mean fits: 70,000 values between -2 and 2 have a
      variance of inf.
    patterns:
      - var/float16/long-axis*
      - var/float16/magnitude*
      - var/float16/*outlier*
      - std/float16/long-axis*
      - std/float16/magnitude*
      - std/float16/*outlier*
      - mse_loss/float16/*outlier*
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf, zero]

  - reason: >-
      The count of ties overflows float16, so 70,000 equal elements each get a gradient of 0.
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
      Raises for an empty list of axes, which its other reductions take.
    patterns: [median/*/*axis=empty]
    outcomes: [error]
    severity: critical
    exception: ['ValueError: [flatten] start_axis must be less than or equal to end_axis']

  - reason: >-
      Raises when the right-hand side has more batch axes than the matrix.
    patterns: [solve/*/broadcast]
    outcomes: [error]
    severity: critical
    exception:
      - 'ValueError: [take_along_axis] Indices of dimension # does not match array of dimension #.'

  - reason: >-
      Raises when the operands differ in rank.
    patterns: [vecdot/*/worked]
    outcomes: [error]
    severity: critical
    exception: ['ValueError: [vecdot] axis is out of bounds.']

  - reason: >-
      Has only an absolute accuracy near 0: erf(1.1e-9) is 0, not 1.24e-9.
    patterns: [erf/float32/*/*/output, erf/float64/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.8

  - reason: >-
      The backward pass squares an operand in float16, where it overflows or underflows: the slope of asinh at
      1100 is 0, not 0.00091.
    patterns:
      - acosh/float16/magnitude*/*/grad
      - acosh/float16/*largest*/*/grad
      - acosh/float16/*smallest*/*/grad
      - asinh/float16/magnitude*/*/grad
      - asinh/float16/*largest*/*/grad
      - asinh/float16/*smallest*/*/grad
      - atan2/float16/magnitude*/*/grad
      - atan2/float16/*largest*/*/grad
      - atan2/float16/*smallest*/*/grad
      - divide/float16/magnitude*/*/grad
      - divide/float16/*largest*/*/grad
      - divide/float16/*smallest*/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]

  - reason: >-
      Overflows float16 on the way to a result that fits: hardswish(13000) is inf.
    patterns: [hardswish/float16/*large*/*/output, gelu/float16/*largest*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      At an infinity, both branches tie and the wrong one gets the gradient: the slope at -inf is 1, not
      negative_slope.
    patterns: [leaky_relu/*/*inf*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      A matrix of order 3 takes a closed form, which cancels where its rows are nearly parallel: one
      determinant is 2912.9, not 2797.7.
    patterns: [det/*/magnitude-large-mean-order-3, slogdet/*/magnitude-large-mean-order-3]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.04

  - reason: >-
      The variance overflows on huge input, and the result is then the bias.
    patterns: [layer_norm/*/magnitude-largest/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      On huge input the cotangent's logarithm is lost beside x: one gradient is -1, not -0.674.
    patterns: [logcumsumexp/*/magnitude-largest/*/grad]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0

  - reason: >-
      The gradient is NaN near the largest float16, where the slope of silu is 1 or 0.
    patterns:
      - mish/float16/*largest*/*/grad
      - silu/float16/*largest*/*/grad
      - softsign/float16/*largest*/*/grad
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      The backward pass raises on an empty input, which the forward pass takes.
    patterns: [diagonal/*/empty*/*/grad, trace/*/empty*/*/grad]
    outcomes: [error]
    severity: minor
    exception: ['ValueError: [scatter] Updates with shape # are too large for array with shape #.']

  - reason: >-
      With a bias, raises on an empty input.
    patterns: [linear/*/empty*]
    outcomes: [error]
    severity: minor
    exception: ['ValueError: [reshape] Cannot infer the shape of an empty array']

  - reason: >-
      The backward pass leaves out a conjugate.
    patterns: [cumulative_prod/complex64/*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 30.0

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
      The ends pass through float64, so 2**53 + 1 to 2**53 + 4 has four elements, not three.
    patterns:
      - arange/int64/integer-edge-past-float64/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      Fewer strides than axes are accepted.
    patterns:
      - as_strided/*/invalid-rank-of-strides/*/raises
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      It multiplies by an inverse that has no derivative, so only the right-hand side has a gradient.
    patterns:
      - solve_triangular/*/*/*/grad
    outcomes: [error]
    exception: ["Not implemented for Inverse"]
