# Defects of PyTorch on the CPU.
format: 2
device: cpu
seen_on: "2.13.0"
issues:
  - reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 zeros on the last axis give -inf,
      not -11.156.
    patterns: [log_softmax/float16/long-axis-70000*/*/output, log_softmax/float16/crossed*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 times 0.125 gives inf, not 11.281.
    patterns: [logsumexp/float16/long-axis-70000*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      Along an axis, the count overflows float16: in two columns of 70,000 times 0.125, each mean is 0, not
      0.125, and its gradient is 0, not 1.43e-5.
    patterns: [nanmean/float16/long-axis-70000-outer*, nanmean/float16/crossed*=65*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      For dim=[], the kernel reduces every axis but tracing reduces none: for an input of shape (2, 3) the
      graph states (2, 3), not ().
    patterns:
      - nansum/*/ordinary-axis=empty/*/infer
      - nansum/*/ordinary-axis=empty/graph/grad
      - nansum/*/ordinary-axis=empty/dynamic/grad
      - nansum/*/ordinary-axis=empty/prim/grad
      - nanmean/*/ordinary-axis=empty/*/infer
      - nanmean/*/ordinary-axis=empty/graph/grad
      - nanmean/*/ordinary-axis=empty/dynamic/grad
      - nanmean/*/ordinary-axis=empty/prim/grad
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape]
    exception:
      - 'RuntimeError: Mismatch in shape: grad_output# has a shape of torch.Size(#) and output# has a shape of torch.Size(#).'
      - 'RuntimeError: Mismatch in shape: grad_output# has a shape of torch.Size(#) and output# has a shape of torch.Size([#,
      #,'

  - reason: >-
      Accumulates in the half type: in bfloat16, 1,000 factors of 1 - 1/256 give 0.0160, not 0.0200. The
      gradient inherits the error.
    patterns: [prod/*float16/long-axis-*, prod/*float16/crossed*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      Decomposed, a sum with dtype=int32 returns int64. So tensordot, which sums over an axis of length 1,
      raises a dtype mismatch on narrower integers.
    patterns: [sum/int8/as-int32/prim/output, tensordot/*int*/rank-unit-*/prim/output]
    outcomes: [wrong, error]
    severity: critical
    symptom: [dtype]
    exception:
      - 'RuntimeError: expected # and # to have the same dtype, but got: long int != int'
      - 'RuntimeError: expected # and # to have the same dtype, but got: long int != short int'
      - 'RuntimeError: expected # and # to have the same dtype, but got: long int != signed char'
      - 'RuntimeError: expected # and # to have the same dtype, but got: long int != unsigned char'

  - reason: >-
      For dim=[], the backward pass takes the count to be 1: at [1, 2, 6] without correction it gives [-4, -2,
      6], three times too much, and with the default correction infinities.
    patterns: [var/*/ordinary-axis=empty/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Raises when there are no segments, where the result is empty.
    patterns: [segment_sum/*/empty, segment_mean/*/empty, segment_min/*/empty, segment_max/*/empty]
    outcomes: [error]
    severity: minor
    exception:
      - 'RuntimeError: min#: Expected reduction dim to be specified for input.numel# == #. Specify the reduction
      dim with the ''di'

  - reason: >-
      Shares a tie's gradient only when it is positive: at [2, 2] a cotangent of 1 gives [0.5, 0.5], but -1
      gives [-1, -1], not [-0.5, -0.5]. In half types, rounding makes ties in any input.
    patterns:
      - segment_min/*/ties*/*/grad
      - segment_min/*/special-values*/*/grad
      - segment_min/*/vector-tail-67-*/*/grad
      - segment_min/*/layout-broadcast/*/grad
      - segment_max/*/ties*/*/grad
      - segment_max/*/special-values*/*/grad
      - segment_max/*/vector-tail-67-*/*/grad
      - segment_max/*/layout-broadcast/*/grad
      - segment_min/*float16/layout*/*/grad
      - segment_min/*float16/long*/*/grad
      - segment_min/*float16/magnitude*/*/grad
      - segment_min/*float16/special*/*/grad
      - segment_min/*float16/ties*/*/grad
      - segment_min/*float16/vector*/*/grad
      - segment_max/*float16/layout*/*/grad
      - segment_max/*float16/long*/*/grad
      - segment_max/*float16/magnitude*/*/grad
      - segment_max/*float16/special*/*/grad
      - segment_max/*float16/ties*/*/grad
      - segment_max/*float16/vector*/*/grad
      - segment_min/*/crossed*/*/grad
      - segment_max/*/crossed*/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Accumulates in the half type: in float16, 4,096 times 0.125 sums to 256, not 512.
    patterns:
      - segment_sum/*float16/long-axis*/*/output
      - segment_mean/*float16/long-axis*/*/output
      - segment_mean/float16/vector-tail-67/*/output
      - segment_mean/bfloat16/vector-tail-67/*/output
      - index_add/*float16/long-axis-one-place/*/output
      - segment_sum/*float16/crossed*/*/output
      - segment_mean/*float16/crossed*/*/output
      - index_add/*float16/crossed*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      A NaN breaks the sort of slices: [[1, 1], [NaN, 1], [1, 1]] keeps [1, 1] twice.
    patterns:
      - unique/*float*/special-values-nan-axis=*/*/output
      - unique/*float*/crossed*axis=*values=nan/*/output
    outcomes: [wrong]
    severity: major
    symptom: [shape]

  - reason: >-
      For dim=-1, tracing gives an input of shape (2, 5) a result of shape (2, ?, 2, 5), not (2, ?).
    patterns: [unique_consecutive/*/*axis=-1/*/infer]
    outcomes: [wrong]
    severity: major
    symptom: [shape]

  - reason: >-
      Squares x in float16, where it overflows: the slope of asinh at 281.5 is 0, not 0.00355.
    patterns: [acosh/float16/*large*/*/grad, asinh/float16/*large*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      The sum of squares, or its reciprocal, overflows float16: at (0.002, 0.002) the gradient is inf, not
      250.
    patterns:
      - atan2/float16/magnitude*/*/grad
      - atan2/float16/vector-tail-*largest/*/grad
      - atan2/float16/layout-stepped-largest/*/grad
      - atan2/float16/broadcast-scalar-*est/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      Multiplies by x before it divides, which overflows float16: at (65504, 0.00006) a cotangent of 1.09
      gives inf, not 1.09.
    patterns: [hypot/float16/*-largest/*/grad, hypot/float16/magnitude-mixed/*/grad]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [inf]

  - reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.
    patterns: [expm1/complex64/*exp-overflow/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      Overflows with exp(x), although the result fits: in float32, i0(88.989) is inf, not 1.88e37.
    patterns: [i0/*/*exp-overflow*, i1/*/*exp-overflow*]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, inf]

  - reason: >-
      The vector loop gives NaN where the quotient overflows: in float32, the remainder of 2¹²⁷ by 0.25 is
      NaN, not 0. The scalar tail is right.
    patterns:
      - fmod/*/*-largest/*/output
      - fmod/*/magnitude-mixed/*/output
      - remainder/*/*-largest/*/output
      - remainder/*/magnitude-mixed/*/output
      - fmod/*/magnitude-subnormal/*/output
      - remainder/*/magnitude-subnormal/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan, inf, zero, number]

  - reason: >-
      The magnitude of the lowest integer wraps: in int32, gcd(-2147483648, 6) is -2, not 2.
    patterns: [gcd/int*/*integer-edge/*/output, gcd/int*/worked-lowest/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      The lowest integer can kill the process with SIGFPE, where any result or an exception would do: in
      int32, lcm(-2147483648, 2147483647) does, and so does -2147483648 over -1.
    patterns: [lcm/int*/integer-edge-undefined, trunc_divide/int*/integer-edge-undefined]
    outcomes: [crash]
    severity: critical

  - reason: >-
      The slope is 1/6 rounded to float32: 0.16666667163, not 0.16666666667.
    patterns: [hardsigmoid/float64/*/*/grad*, hardsigmoid/float64/*/*/jvp]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-07

  - reason: >-
      The slope has only nine digits: at 1 it is 1.6449340676, not π²/6 = 1.6449340668.
    patterns: [digamma/float64/*/*/grad*, digamma/float64/*/*/jvp]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 7.0e-09

  - reason: >-
      Takes 2 to an integer exponent as an integer, so the gradient is 0 for a negative one: at (-3, -2) it is
      0, not 0.25.
    patterns: [ldexp/*/*/*/grad, ldexp/*/*/*/jvp]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      Loses small inputs: erf(1.1e-9) is 0, not 1.24e-9.
    patterns: [erf/bfloat16/magnitude-*small*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      Computes πx in float16, where it overflows: the slope at -26208 is NaN, not -3.8e-5.
    patterns:
      - sinc/float16/magnitude-largest/*/grad
      - sinc/float16/vector-tail-largest/*/grad
      - sinc/float16/layout-*-largest/*/grad
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      For dim=[], the backward pass takes the count to be 1: at [1, 2, 6] without correction it gives [-0.926,
      -0.463, 1.389], not [-0.309, -0.154, 0.463], and with the default correction infinities.
    patterns: [std/*/ordinary-axis=empty/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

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
      MKL raises on a batch of no signals, such as the shape (0, 3), where the result is empty.
    patterns:
      - fft/*/empty-*
      - ifft/*/empty-*
      - rfft/*/empty-*
      - irfft/*/empty-*
      - hfft/*/empty-*
      - ihfft/*/empty-*
      - fft/*/crossed-empty*
      - ifft/*/crossed-empty*
      - fftn/*/crossed-empty*
      - ifftn/*/crossed-empty*
      - rfft/*/crossed-empty*
      - irfft/*/crossed-empty*
      - rfftn/*/crossed-empty*
      - irfftn/*/crossed-empty*
      - hfft/*/crossed-empty*
      - ihfft/*/crossed-empty*
    outcomes: [error]
    severity: minor
    exception: ["RuntimeError: MKL FFT error: Intel oneMKL DFTI ERROR: Inconsistent configuration parameters"]

  - reason: >-
      Accumulates a row's gradient in the half type: in float16, 4,096 cotangents of 1 give 2048, not 4096.
    patterns: [embedding/*float16/long-axis-one-row/*/grad, embedding/*float16/crossed*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      On three spatial axes it accumulates in the half type: in bfloat16, 16×8×8 ones pooled to (2, 1, 1) give
      0.5, not 1. On two axes it is right.
    patterns:
      - adaptive_avg_pool/*float16/*output_size=2,1,3*/*/output
      - adaptive_avg_pool/*float16/crossed*output_size=2,1,3*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.8

  - reason: >-
      With no weight, the second backward pass for x and the bias raises "Expected a proper Tensor but got
      None", where the result is that for a weight of ones.
    patterns:
      - batch_norm/*/ordinary-no-weight/eager/grad2
      - instance_norm/*/ordinary-no-weight/eager/grad2
      - layer_norm/*/ordinary-no-weight/eager/grad2
    outcomes: [error]
    severity: minor
    exception:
      - 'RuntimeError: Expected a proper Tensor but got None (or an undefined Tensor in C++) for argument ## ''other'''

  - reason: >-
      With no weight, the gradient of the bias raises "tensor does not have a device", where it is the
      cotangent summed per channel.
    patterns: [group_norm/*/ordinary-no-weight/*/grad, group_norm/*/crossed*weight=none*/*/grad]
    outcomes: [error]
    severity: critical
    exception: ['RuntimeError: tensor does not have a device']

  - reason: >-
      For channels-last input the variance is E[x²] - E[x]², which cancels: 10000 to 10003 give -474.2, not
      -1.3416.
    patterns: [group_norm/float*/layout-channels-last-large-mean]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The backward pass segfaults when a channels-last x needs no gradient. For zeros of shape (2, 4, 2, 2) in
      two groups, the weight should get zeros.
    patterns:
      - group_norm/*/layout-channels-last-grad-of-weight/*/grad
      - group_norm/*/layout-channels-last-grad-of-bias/*/grad
    outcomes: [crash]
    severity: critical

  - reason: >-
      eps underflows float16, so a zero vector gives NaN, not 0.
    patterns:
      - cosine_similarity/float16/special-values-zero*
      - cosine_similarity/float16/special-values-cancelling*
      - cosine_similarity/float16/crossed*values=zero*
      - cosine_similarity/float16/crossed*values=lone-value*
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 equal logits give inf, not 11.156.
    patterns:
      - cross_entropy/float16/long-axis-70000*/*/output
      - soft_cross_entropy/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      At the singular [[1, 2], [2, 4]] the gradient is zero, not the cofactors [[4, -2], [-2, 1]].
    patterns: [det/*/worked-singular*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      With opt_einsum installed, three operands that share an axis of length 0 raise decimal.InvalidOperation,
      where the result is zeros.
    patterns: ['einsum/*/empty-equation=ij,jk,kl--l']
    outcomes: [error]
    severity: minor
    exception: ['InvalidOperation: [<class ''decimal.DivisionUndefined''>]']

  - reason: >-
      A NaN in the grid, which is documented to count as -1, segfaults the backward pass under border or
      reflection padding: the one point (NaN, 0) on a 2 by 2 image does. So does -inf under reflection.
    patterns:
      - grid_sample/*/special-values-nan-padding_mode=*-in-grid/*/grad
      - grid_sample/*/special-values-minus-inf-padding_mode=reflection-in-grid/*/grad
    outcomes: [crash]
    severity: critical

  - reason: >-
      The gradient ignores the singular values that rtol cuts off, and so is not the forward pass's
      derivative: for diag(1, 0.4), an rtol of 0.5 and a cotangent of ones, it is 1 off the diagonal, not 5/3.
    patterns:
      - pinv/*/ordinary-rtol=0.5/*/grad
      - pinv/float64/ordinary-precise-rtol/*/grad
      - pinv/*/ordinary*rtol*/*/jvp
      - pinv/*/crossed*rtol=0.5*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      For an input of shape (0, 4, 2, 3), the backward pass makes a gradient of shape (0, 1, 4, 6), not the
      input's, and raises.
    patterns: [pixel_shuffle/*/empty-batch/*/grad, pixel_shuffle/*/crossed-empty*/*/grad]
    outcomes: [wrong, error]
    severity: minor
    symptom: [shape]
    exception: ["RuntimeError: Function # returned an invalid gradient at index # - got # but expected shape compatible with #"]

  - reason: >-
      The rounding left in a phase-invariant cotangent is multiplied by the singular values: for complex64
      entries near 1e7, a gradient of -0.13+0.39j comes out as -0.50-0.16j.
    patterns: [svd/complex*/magnitude-large/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.8

  - reason: >-
      The decomposition inherits the NaN of fmod's vector loop: in float32, 16 copies of 2¹²⁷ over -0.25 give
      NaN, where eager mode gives -inf.
    patterns:
      - floor_divide/*/magnitude-mixed/prim/output
      - floor_divide/*/*-largest/prim/output
      - floor_divide/*/magnitude-subnormal/prim/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      Decomposed, the lowest int32 or int64 over -1 kills the process with SIGFPE, where eager mode wraps.
    patterns: [floor_divide/int*/integer-edge-undefined/prim]
    outcomes: [crash]
    severity: critical

  - reason: >-
      The decomposition forms 2 to the exponent first, which overflows: in float32, ldexp(0, 200) with an
      integer exponent is NaN, where eager mode gives 0.
    patterns: [ldexp/*/magnitude-far-exponent*/prim/output, ldexp/float16/ordinary-wide/prim/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan, inf, zero]

  - reason: >-
      Inductor's vector loop multiplies the divisor by the floored quotient: among 34 elements, the remainder
      of 5 by inf is NaN, not 5, and in float32 that of -3.1e9 by 130 is 256, not 20. Eager mode is right.
    patterns: [remainder/*/*-inf*/compiled/output, remainder/float32/*/compiled/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, zero, number]
    max_relative_error: 70.0

  - reason: >-
      The decomposition raises on an empty batch, where eager mode returns an empty result.
    patterns:
      - adaptive_max_pool/*/empty-batch/prim
      - max_pool/*/empty-batch/prim
      - max_pool/*/empty-axis-0-of-x*/prim
    outcomes: [error]
    severity: minor
    exception:
      - 'RuntimeError: cannot reshape tensor of # elements into shape # because the unspecified dimension size #
      can be any value'

  - reason: >-
      Where a window holds only -inf, the decomposition indexes the padding, and its backward pass raises or,
      on three axes, writes out of bounds. Eager mode gives the cotangent to an element of the window.
    patterns: [max_pool/*/*minus-inf-padding=1/prim/grad]
    outcomes: [error]
    severity: major
    exception: ['RuntimeError: index # is out of bounds for dimension # with size #']

  - reason: >-
      In nearest mode, tracing an empty batch raises a TypeError in a shape check, where eager mode returns an
      empty result.
    patterns:
      - resize/*/empty-batch/graph
      - resize/*/empty-batch/prim
      - resize/*/empty-axis-0-of-x-mode=nearest/graph
      - resize/*/empty-axis-0-of-x-mode=nearest/prim
    outcomes: [error]
    severity: minor
    exception: ['TypeError: cond must be a bool, but got <class ''int''>']

  - reason: >-
      The decomposition hands the weights to a backward kernel that expects their logsumexp: the query [1, 0],
      identity keys and values [[1, 2], [3, 4]] give the query a gradient of ±0.970, not ±0.626. Half types
      raise.
    patterns:
      - scaled_dot_product_attention/float32/layout*/prim/grad
      - scaled_dot_product_attention/float32/long*/prim/grad
      - scaled_dot_product_attention/float32/magnitude*/prim/grad
      - scaled_dot_product_attention/float32/ordinary*/prim/grad
      - scaled_dot_product_attention/float32/rank*/prim/grad
      - scaled_dot_product_attention/float32/special*/prim/grad
      - scaled_dot_product_attention/float32/ties*/prim/grad
      - scaled_dot_product_attention/float32/vector*/prim/grad
      - scaled_dot_product_attention/float32/worked*/prim/grad
      - scaled_dot_product_attention/float64/layout*/prim/grad
      - scaled_dot_product_attention/float64/long*/prim/grad
      - scaled_dot_product_attention/float64/magnitude*/prim/grad
      - scaled_dot_product_attention/float64/ordinary*/prim/grad
      - scaled_dot_product_attention/float64/rank*/prim/grad
      - scaled_dot_product_attention/float64/special*/prim/grad
      - scaled_dot_product_attention/float64/ties*/prim/grad
      - scaled_dot_product_attention/float64/vector*/prim/grad
      - scaled_dot_product_attention/float64/worked*/prim/grad
      - scaled_dot_product_attention/*float16/layout*/prim/grad
      - scaled_dot_product_attention/*float16/long*/prim/grad
      - scaled_dot_product_attention/*float16/magnitude*/prim/grad
      - scaled_dot_product_attention/*float16/ordinary*/prim/grad
      - scaled_dot_product_attention/*float16/rank*/prim/grad
      - scaled_dot_product_attention/*float16/special*/prim/grad
      - scaled_dot_product_attention/*float16/ties*/prim/grad
      - scaled_dot_product_attention/*float16/vector*/prim/grad
    outcomes: [wrong, error]
    severity: critical
    symptom: [values]
    exception: ['RuntimeError: expected scalar type # but found #']
    gives: [nan, inf, zero, number]

  - reason: >-
      Tracing the gradient of an empty mean raises ZeroDivisionError, where eager mode gives an empty
      gradient.
    patterns: [mse_loss/*/empty-reduction=mean/*/grad, smooth_l1_loss/*/empty-reduction=mean/*/grad]
    outcomes: [error]

  - reason: >-
      For an empty input with float32 weights the kernel returns int64, though the graph states the dtype of
      the weights.
    patterns: [bincount/*/empty*/*/infer]
    outcomes: [wrong]
    severity: minor
    symptom: [dtype]

  - reason: >-
      For dim=[] it reduces every axis, as sum does, but without keepdim the kernel raises on its own output's
      shape, and tracing gives the shape (1, 1, 1), not ().
    patterns: [logsumexp/*/ordinary-axis=empty]
    outcomes: [wrong, error]
    severity: critical
    symptom: [shape]
    exception:
      - 'RuntimeError: Mismatch in shape: grad_output# has a shape of torch.Size(#) and output# has a shape of torch.Size(#).'
      - 'RuntimeError: output with shape # doesn''t match the broadcast shape #'

  - reason: >-
      The backward pass divides by alpha rounded to float32: in float64, with an alpha of 0.3, the slope at -1
      is 0.0356739967, not 0.0356739933.
    patterns: [celu/float64/ordinary-precise-alpha/*/grad*, celu/float64/ordinary-precise-alpha/*/jvp]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 1.0e-07

  - reason: >-
      With AVX-512, the vector loop gives NaN for gelu(inf), where a single element gives inf. In float16 it
      does so only with AVX512-FP16.
    patterns: [gelu/float32/*-inf/*/output, gelu/*float16/*-inf/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]
    cpu: AVX512F

  - reason: >-
      Sums a weight's gradient over the batch in the half type: 4,096 samples that each add 1 give 2048 in
      float16 and 256 in bfloat16, not 4096. Convolutions in bfloat16 do so on CPUs with only AVX2.
    patterns:
      - conv/*float16/long-axis-batch/*/grad
      - conv_transpose/*float16/long-axis-batch/*/grad
      - layer_norm/*float16/long-axis-batch/*/grad
      - conv/*float16/crossed*/*/grad
      - conv_transpose/*float16/crossed*/*/grad
      - layer_norm/*float16/crossed*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Rounds the sum and the count to float16 before it divides: the mean of 70,000 losses of 1 is NaN, not 1.
    patterns:
      - cross_entropy/float16/long-axis-batch-reduction=mean/*/output
      - nll_loss/float16/long-axis-batch-reduction=mean/*/output
      - cross_entropy/float16/crossed*reduction=mean*/*/output
      - nll_loss/float16/crossed*reduction=mean*/*/output
      - soft_cross_entropy/float16/long-axis-batch-reduction=mean/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      The fused kernel can lose a NaN: the query [NaN, 0] on two keys gives zeros, where the math backend
      gives NaN.
    patterns: [scaled_dot_product_attention/*/worked-nan/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      Along an axis, the count of ties overflows float16: in two columns of 70,000 equal elements, each gets
      the gradient 0, not 1.43e-5.
    patterns:
      - amax/float16/long-axis-70000-outer-equal/*/grad
      - amin/float16/long-axis-70000-outer-equal/*/grad
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      The decomposition raises that isneginf takes no complex input, where eager mode turns NaN+1j into 1j.
    patterns: [nan_to_num/complex*/*/prim]
    outcomes: [error]
    severity: critical
    exception: ['RuntimeError: Complex dtype is not supported for isneginf, got dtype torch.#']

  - reason: >-
      With antialiasing, a result one pixel wide repeats its first row: the column [0, 7, 14, 21] halved is
      [5, 5], not [5, 16].
    patterns: [resize/*/worked-antialias/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      On three axes it holds the kernel against the unpadded input, and raises: for 2×2×2 ones, a kernel of 3
      and a padding of 1, its documented result is 8/27. On two axes it is right.
    patterns: [avg_pool/*/ordinary-kernel-beyond-volume]
    outcomes: [error]
    severity: critical
    exception: ['RuntimeError: input image (T: # H: # W: #) smaller than kernel size (kT: # kH: # kW: #)']

  - reason: >-
      The decomposition reads the first pixel for a point outside the image, and multiplies it by zero: if
      that pixel is NaN or infinite, the point gives NaN, where eager mode gives the padding, 0.
    patterns:
      - grid_sample/*/*-inf/prim/output
      - grid_sample/*/*-inf-far-below/prim/output
      - grid_sample/*/*-nan/prim/output
      - grid_sample/*/*-nan-mode=nearest/prim/output
      - grid_sample/*/*-nan-align_corners=true/prim/output
      - grid_sample/*/*-inf-mode=nearest/prim/output
      - grid_sample/*/*-inf-align_corners=true/prim/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      The sum overflows float16 before it is divided: two times 40000 gives inf, where mean gives 40000.
    patterns:
      - nanmean/float16/magnitude-largest-average/*/output
      - segment_mean/float16/magnitude-largest-average/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [inf]

  - reason: >-
      Ignores scale_factor, which is documented to be used directly, where it keeps a length, or on images in
      nearest mode doubles one: [0, 5, 10] times 1.25 stays [0, 5, 10], where the decomposition gives [0, 3.5,
      7.5].
    patterns:
      - resize/*/*scale-factor-to-same-size*/eager
      - resize/*/*scale-factor-to-same-size*/graph
      - resize/*/*scale-factor-to-same-size*/prim/grad
      - resize/*/ordinary-scale-factor-mode=nearest/eager
      - resize/*/ordinary-scale-factor-mode=nearest/graph
      - resize/*/ordinary-scale-factor-mode=nearest/prim/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      The fused kernel, for inputs of rank 4, scales the causal mask's -inf along with the scores: with a
      scale of 0 or below, the first of two queries of ones gives NaN, where the math backend gives 1.
    patterns:
      - scaled_dot_product_attention/*/special-values-scale-*/eager
      - scaled_dot_product_attention/*/special-values-scale-*/graph
      - scaled_dot_product_attention/*/special-values-scale-*/dynamic
      - scaled_dot_product_attention/*/special-values-scale-*/compiled
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      With AMX, and one input channel to a group, a NaN spoils a window that does not hold it: rows of [1, 1,
      1, NaN] under a 2×3 kernel of ones give [NaN, NaN], not [6, NaN].
    patterns: [conv/bfloat16/special-values-nan-groups=2/*/output]
    outcomes: [wrong]

  - reason: >-
      A Python exponent of ±0.5 takes the square root: (-inf) ** 0.5 is NaN, where a tensor exponent and C
      give inf.
    patterns: [pow/*float*/broadcast-python-*half/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      histc counts in the half type, where the count stalls: in bfloat16, on one thread, 1,024 ones in one bin
      give 256.
    patterns: [histogram/*float16/long-axis-*/*/output, histogram/bfloat16/vector-tail-67*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The quotient rule cancels near zero: in float32 the slope at 0.0001 is -0.000926, not -0.000329.
    patterns: [sinc/*float*/magnitude-small/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0e-09

  - reason: >-
      The backward pass accumulates in the half type: in bfloat16, an element that 576 windows of 24×24 cover
      gets the gradient 0.5, not 1.
    patterns: [avg_pool/*float16/long-axis-wide-windows/*/grad]
    outcomes: [wrong]

  - reason: >-
      Indexing sums an element's gradient in the half type: in float16, one that is picked 4,096 times gets
      2,048. On a matrix's rows, index_select gives 4,096, but its decomposition does not.
    patterns:
      - gather_nd/*float16/long-axis-shared/*/grad
      - take/*float16/long-axis-shared/prim/grad
      - gather_nd/*float16/crossed*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      An input with no channels, of shape (2, 0, 3, 4), is pooled to 2 by 2, but the backward pass raises,
      where the gradient is empty.
    patterns:
      - adaptive_avg_pool/*/empty-axis-1-of-x/*/grad
      - adaptive_avg_pool/*/crossed-empty*channels=0*/*/grad
    outcomes: [error]
    severity: minor
    exception: ["RuntimeError: ##: Expected grad_output to have non-zero size for non-batch dimensions, but grad_output has sizes # with", "RuntimeError: ##: Expected grad_output to have non-zero size for non-batch dimensions, torch.Size(#) with dimension # be"]

  - reason: >-
      With no input channels, the output channels are lost too: x of shape (1, 0, 3) and a weight of shape (2,
      0, 1) give the shape (1, 0, 3), where the documented one is (1, 2, 3).
    patterns: [conv/*/empty-axis-1-of-x, conv/*/crossed-empty*in_channels=0*]
    outcomes: [wrong, error]
    severity: minor
    symptom: [shape]
    exception: ["RuntimeError: Mismatch in shape: grad_output# has a shape of torch.Size(#) and output# has a shape of torch.Size(#).", "RuntimeError: Mismatch in shape: grad_output# has a shape of torch.Size([#, #, #, #]) and output# has a shape of torch.S"]

  - reason: >-
      In half types, a pixel's offset has 16 bits, so it reads and writes outside an image of over 32,768
      pixels: the last of 182×182 ones is sampled as whatever lies before the image, not 1.
    patterns: [grid_sample/*float16/long-axis-image]
    outcomes: [wrong, crash]
    severity: critical

  - reason: >-
      In bfloat16, a pixel's coordinate wraps at 16 bits: on [[1, 2], [3, 4]] the point (65536, 0) gives 2,
      not the padding, 0, and a pixel gets its cotangent.
    patterns:
      - grid_sample/bfloat16/magnitude-large-in-grid
      - grid_sample/bfloat16/magnitude-large-together
      - grid_sample/bfloat16/magnitude-largest-in-grid
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      At rank 4 and without a mask, the fused kernel takes three keys with two values and returns a result,
      where both are documented to have one length, and the math backend raises.
    patterns: [scaled_dot_product_attention/*/invalid-rows-of-*-bare/*/raises]
    outcomes: [wrong, crash]
    severity: minor
    symptom: [accepted]

  - reason: >-
      An exponential overflows in the second backward pass: in float32, the second derivative of mish at 100,
      and of logaddexp at (-100, 0), is NaN, not 0.
    patterns:
      - mish/float*/magnitude-exp-overflow/eager/grad2
      - logaddexp/float*/magnitude-exp-overflow/eager/grad2
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      At an exponent of 0 the base's gradient is a constant, which loses its slope along the exponent: at (2,
      0) the mixed derivative is 0 in that order, and rightly 0.5 in the other.
    patterns: [pow/float*/special-values-zero/eager/grad2, pow/float*/special-values-one/eager/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      With an eps, the result is constant around 0 and 1, yet its second derivative there is NaN, not 0.
    patterns:
      - logit/float*/special-values-zero-eps=*/eager/grad2
      - logit/float*/special-values-one-eps=*/eager/grad2
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      The second derivative at 0 is NaN, not -π²/3.
    patterns: [sinc/float*/special-values-zero/eager/grad2]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [nan]

  - reason: >-
      Rounds each square to float16 before the mean, where it overflows: [288, 0] against zeros gives inf,
      where its decomposition gives 41472.
    patterns:
      - mse_loss/float16/magnitude-outlier-reduction=mean*/eager/output
      - mse_loss/float16/magnitude-outlier-reduction=mean*/graph/output
      - mse_loss/float16/magnitude-outlier-reduction=mean*/dynamic/output
      - mse_loss/float16/worked-outlier/eager/output
      - mse_loss/float16/worked-outlier/graph/output
      - mse_loss/float16/worked-outlier/dynamic/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      The backward pass takes its powers in float16, where they overflow: the norm of order 3 of [288, 1] is
      288, but its first slope is NaN, not 1.
    patterns: [vector_norm/float16/magnitude-outlier-ord=3/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, zero]

  - reason: >-
      Rounds 1 - eps to the half type, where it is 1: with an eps of 2⁻¹³, logit(1) is inf, where logit(0) is
      -9.01 and the decomposition gives 9.01.
    patterns:
      - logit/*float16/worked-small-eps/eager/output
      - logit/*float16/worked-small-eps/graph/output
      - logit/*float16/worked-small-eps/eager/grad
      - logit/*float16/worked-small-eps/graph/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      exp(-x) overflows far to the left: the complex64 sigmoid(-100+1j) is NaN, not 2e-44+3e-44j, and so is
      its gradient. Real input gives 0 there.
    patterns:
      - sigmoid/complex*/*exp-overflow*
      - sigmoid/complex*/magnitude-large
      - sigmoid/complex*/worked-complex-tails
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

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
      - group_norm/*/magnitude-largest/*/output
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 5.0

  - reason: >-
      The backward pass overflows float16 on the way to a small slope: that of log10 at 49120 is 0, not
      8.8e-6.
    patterns: [log10/float16/*largest/*/grad, sinc/float16/*large*/*/grad]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero]

  - reason: >-
      Over three axes it has no kernel in half types, although it has over one and two.
    patterns:
      - avg_pool/*float16/*kernel=2,2,2*
      - avg_pool/*float16/*volume*
      - avg_pool/*float16/ordinary-divisor*
    outcomes: [error]
    severity: critical

  - reason: >-
      Antialiasing has no kernel in half types, although plain interpolation has.
    patterns: [resize/*float16/*antialias*]
    outcomes: [error]
    severity: critical
    exception: ['NotImplementedError: "compute_index_ranges_weights" not implemented for ''#''']

  - reason: >-
      With a Python number as the dividend, the backward pass raises.
    patterns: [remainder/*/*python-scalar-first/*/grad]
    outcomes: [error]
    severity: critical
    exception: ['RuntimeError: derivative for aten::remainder is not implemented']

  - reason: >-
      Reflect and replicate padding have no kernel for bool, although constant padding has.
    patterns: [pad/bool/*mode=*]
    outcomes: [error]
    severity: critical
    exception: ['NotImplementedError: "#" not implemented for ''#''']

  - reason: >-
      The second derivative raises when there are no indices.
    patterns: [embedding/*/empty*/*/grad2]
    outcomes: [error]
    severity: minor
    exception:
      - 'RuntimeError: cannot reshape tensor of # elements into shape # because the unspecified dimension size #
      can be any value'

  - reason: >-
      With dtype=float64 on float32 input, the tangent is computed in float32.
    patterns: [cumulative_prod/float32/as-float64/*/jvp]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 1.0e-06

  - reason: >-
      The tangent cancels on a wide row: in float64, one is off by 1.5e-8.
    patterns: [logcumsumexp/*/ordinary*/*/jvp]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-07

  - reason: >-
      For dim=[], which reduces every axis, the tangent is not divided by the count: one is -28.85, not
      -0.481.
    patterns: [var/*/ordinary-axis=empty/*/jvp, std/*/ordinary-axis=empty/*/jvp]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Computes coordinates in the half type, so that a sample can come from the wrong place: one is 0.071, not
      -0.2.
    patterns:
      - grid_sample/*float16/ordinary*/*/output
      - grid_sample/*float16/ties*/*/output
      - grid_sample/*float16/vector-tail*/*/output
      - grid_sample/*float16/long-axis-image/*/output
      - grid_sample/*float16/*-in-grid
      - grid_sample/*float16/crossed*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      With a pos_weight, it rounds terms that cancel to bfloat16: one loss is 0.055, not 0.1445.
    patterns: [binary_cross_entropy_with_logits/bfloat16/*pos_weight/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.9

  - reason: >-
      Returns memory that it never wrote when the reduced axis has stride 0: [8, -2, 3] expanded to 15 rows
      has the median [0, 0, 0].
    patterns: [median/*/crossed*layout=broadcast*, nanmedian/*/crossed*layout=broadcast*]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Writes its elements to the wrong places of a channels-last `out=`.
    patterns: [tril/*/crossed*of=results/eager/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Sorts uint16, uint32 and uint64 up to 32,767 elements, and raises that they are not implemented from
      32,768.
    patterns:
      - sort/uint*/crossed*
      - argsort/uint*/crossed*
      - unique/uint*/crossed*
      - unique_all/uint*/crossed*
      - unique_counts/uint*/crossed*
      - unique_inverse/uint*/crossed*
      - unique_values/uint*/crossed*
    outcomes: [error]
    severity: critical
    exception: ["NotImplementedError: \"#\" not implemented for '#'"]

  - reason: >-
      Adds overlapping windows in the half type: 4,097 ones through a kernel of 4,097 ones give at most 2048
      in float16.
    patterns: [conv_transpose/*float16/crossed*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.06

  - reason: >-
      On half input that is not contiguous, the weight's gradient loses the mean: under a cotangent of ones,
      40,960 values a channel give -24 where 0 is right and a contiguous copy gives 0.02.
    patterns: [batch_norm/*float16/crossed*layout=*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 1.0

  - reason: >-
      _weight_int8pack_mm in bfloat16 segfaults or reads past a row unless each row of x is aligned and K is a
      multiple of 16: ones of shape (6, 24) crash it.
    patterns:
      - weight_only_matmul/bfloat16
    outcomes: [crash]

  - reason: >-
      Where _weight_int8pack_mm survives reading past a row in bfloat16, what it read reaches the result.
    patterns:
      - weight_only_matmul/bfloat16/ordinary*
      - weight_only_matmul/bfloat16/long-axis*
      - weight_only_matmul/bfloat16/crossed*
    outcomes: [wrong, crash]
    severity: critical
    symptom: [values]
    gives: [nan, zero, number]

  - reason: >-
      _int_mm returns memory that it never wrote when an operand's rows overlap, as after expand().
    patterns:
      - matmul_integer/int8/layout-broadcast*
      - matmul_integer/int8/layout-overlapping*
      - matmul_integer/int8/crossed*layout=broadcast*
      - matmul_integer/int8/crossed*layout=overlapping*
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      The backward pass sums a pixel's gradient in the half type, at coordinates computed in it: 4,096 samples
      of one pixel give it 256 in bfloat16.
    patterns: [grid_sample/*float16/crossed*/*/grad]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      The fused kernel leaves a half-type parameter as it was, but for the tail of its vector loop: 64 ones with
      gradients of 1 and lr 0.5 stay 1, not 0.5.
    patterns:
      - sgd/*float16/ordinary*/*/output
      - sgd/*float16/special-values*/*/output
      - sgd/*float16/ties*/*/output
      - sgd/*float16/magnitude*/*/output
      - sgd/*float16/vector-tail*/*/output
      - sgd/*float16/layout*/*/output
      - sgd/*float16/long-axis*/*/output
      - sgd/*float16/rank*/*/output
      - sgd/*float16/crossed*
    outcomes: [wrong]
    severity: critical
    symptom: [values, unwritten]

  - reason: >-
      The fused kernels take every array for dense, in the parameter's order: a step on zeros(8)[::2] changes
      the first four elements of the storage, not every second one.
    patterns:
      - adamw/*/layout*
      - adamw/*/crossed*-layout=*
      - sgd/*/layout*
      - sgd/*/crossed*-layout=*
    outcomes: [wrong]
    severity: critical
    symptom: [values, overrun, unwritten]

  - reason: >-
      The fused kernels accept a gradient or a state with fewer elements than the parameter, and run past its
      end.
    patterns:
      - adamw/*/invalid-*/*/raises
      - sgd/*/invalid-*/*/raises
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      The result has the strides of x even where its elements overlap, so writing [8, 9] to the second row of
      the windows [[0, 1], [1, 2]] gives [[0, 8], [8, 9]], not [[0, 1], [8, 9]].
    patterns:
      - slice_scatter/*/*overlapping*/*/output
      - select_scatter/*/*overlapping*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      Without centring, elements of x that share memory get the mean of their gradients: [1, 0] becomes [0.5,
      0.5]. Only their sum is right.
    patterns:
      - stft/*/*broadcast*/*/grad
      - stft/*/*overlapping*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      With p=inf a NaN is skipped: [NaN, 1] is 1 from the origin, not NaN.
    patterns: [cdist/*/*nan*p=inf*/*/output, cdist/*/crossed*p=inf*values=nan/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      With p=inf each tied feature gets the whole gradient: at [1, 1] and the origin, [1, 1], where the shares
      must add up to 1.
    patterns:
      - pdist/*/ties*p=inf*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      The backward pass for a matrix without rows dies of SIGFPE.
    patterns:
      - pdist/*/*empty*/*/grad
    outcomes: [crash]

  - reason: >-
      The maximum skips a NaN after a bag's first row: the rows [1] and [NaN] give 1, not NaN.
    patterns:
      - embedding_bag/*/*nan*mode=max*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [number]

  - reason: >-
      The gradient is summed in the half type and stalls: 1,000 lookups of one row give 256 in bfloat16, not
      1,000.
    patterns:
      - embedding_bag/*float16/long-axis*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [number]

  - reason: >-
      A class with a logit of -inf makes the gradient of its whole step NaN: for [0, 0, -inf] and the label 1,
      not [0.5, -0.5, 0].
    patterns:
      - ctc_loss/*/*minus-inf*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      A label is not checked against the number of classes, so 2**30 is a segfault.
    patterns:
      - ctc_loss/*/invalid-index-in-targets/*/raises
    outcomes: [crash]

  - reason: >-
      An empty input comes back in its own shape: (0, 1, 2, 2) with the factor 2, not (0, 4, 1, 1).
    patterns:
      - pixel_unshuffle/*/*empty*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      An empty input comes back in its own shape, which the right cotangent does not fit.
    patterns:
      - pixel_unshuffle/*/*empty*/*/grad
    outcomes: [error]
    exception: ["Mismatch in shape"]

  - reason: >-
      An image without channels is refused, where the result is empty.
    patterns:
      - unfold/*/crossed-empty*channels=0*
    outcomes: [error]
    exception: ["Expected 3D or 4D"]

  - reason: >-
      The kernels behind torch.nn do not check their weights: one with a row or a column too few is accepted.
    patterns:
      - gru/*/invalid-*/*/raises
      - lstm/*/invalid-*/*/raises
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      Rounds the sum and the count to float16 before it divides: the mean of 70,002 losses is inf, not 2.97.
    patterns:
      - linear_cross_entropy/float16/long-axis-batch*/*/output
      - linear_cross_entropy/float16/crossed*/*/output
      - linear_cross_entropy/float16/crossed*rows=65537*/*/grad
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      The backward pass takes its powers in float16, where they overflow: with p=3 and an element of 288, the
      gradient is NaN, not -0.00011.
    patterns: [normalize/float16/magnitude-outlier-p=3/*/grad]
    outcomes: [wrong]
    symptom: [values]
    gives: [nan, zero]

  - reason: >-
      Rounds the gradient's two terms to bfloat16 before it adds them. On 70,000 elements much of the smaller one is
      lost, so the gradient keeps a part along x, where it should have none.
    patterns: [normalize/bfloat16/long-axis-70000*/*/grad]
    outcomes: [wrong]
    symptom: [values]

  - reason: >-
      Below eps it is x / eps, whose second derivative is 0. At a row of zeros it gives NaN.
    patterns: [normalize/*/special-values-zero-eps=4.0/*/grad2]
    outcomes: [wrong]
    symptom: [values]
    gives: [nan]

  - reason: >-
      Raises "Invalid strides/sizes" for a depth of 0, where the result is zeros, as matmul gives.
    patterns: [grouped_matmul/*/empty]
    outcomes: [error]

  - reason: >-
      Raises "cannot reshape tensor of 0 elements" when an input has no features, where the result is the bias.
    patterns: [bilinear/*/empty]
    outcomes: [error]

  - reason: >-
      The backward pass sums over the output features in bfloat16, where the sum stalls: with 1,025 of them a
      gradient is 644, not 997.6.
    patterns: [bilinear/bfloat16/crossed*out_features=*/*/grad]
    outcomes: [wrong]
    symptom: [values]

  - reason: >-
      With AVX-512, the vector loop gives NaN for gelu(inf), where a single element gives inf.
    patterns: [linear_activation/*/special-values-*inf-activation=gelu*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]
    cpu: AVX512F

  - reason: >-
      The fake kernel of grouped_mm takes only bfloat16, so a graph cannot hold the dtypes that the CPU kernel takes.
    patterns: [grouped_matmul/float*/*/graph, grouped_matmul/float*/*/dynamic, grouped_matmul/float*/*/prim]
    outcomes: [error]
    exception: ["Expected inputs of BF16 type"]

  - reason: >-
      Inductor's lowering promotes a bool with the operand, which it cannot do for uint16, uint32 and uint64.
      Eager mode takes them.
    patterns: [lcm/uint*/*/compiled, select_scatter/uint*/*/compiled, tril/uint*/*/compiled]
    outcomes: [error]
    severity: critical
    exception: ["InductorError: RuntimeError: Promotion for #, #, # types is not supported, attempted to promote # and # Set TORCHDYNAMO_"]

  - reason: >-
      Inductor's vector atanh loses accuracy near 0: atanh(0.0076835835) is 0.0076837763 in float32, not
      0.0076837347.
    patterns: [atanh/float32/*/compiled/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 8e-05

  - reason: >-
      Inductor's vector erf has only absolute accuracy: erf(-0.12898143) is -0.14473663 in float32, not
      -0.14473689.
    patterns: [erf/float32/*/compiled/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 3e-05

  - reason: >-
      Inductor steps a half type in float32 and rounds back, so nextafter(1, 2) is 1, not 1.001.
    patterns: [nextafter/*float16/ordinary*/compiled/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.01

  - reason: >-
      Its decomposition calls isneginf, which takes no complex dtype, so what eager mode takes does not
      compile.
    patterns: [nan_to_num/complex*/*/compiled]
    outcomes: [error]
    severity: critical
    exception: ["BackendCompilerFailed: backend='inductor' raised: RuntimeError: Complex dtype is not supported for isneginf, got dtype t"]

  - reason: >-
      The fused step fails an internal assertion of functionalisation, and so does not compile.
    patterns: [adamw/*/*/compiled]
    outcomes: [error]
    severity: critical
    exception: ["BackendCompilerFailed: backend='inductor' raised: RuntimeError: false INTERNAL ASSERT FAILED at \"#\":#, please report a b"]

  - reason: >-
      The fused step has no fake kernel, and so does not compile.
    patterns: [sgd/*/*/compiled]
    outcomes: [error]
    severity: critical
    exception: ["BackendCompilerFailed: backend='inductor' raised: NotImplementedError: aten::_fused_sgd_: attempted to run this operator"]

  - reason: >-
      Dynamo meets the fake kernel of grouped_mm, which takes only bfloat16.
    patterns: [grouped_matmul/float*/*/compiled]
    outcomes: [error]
    severity: critical
    exception: ["TorchRuntimeError: RuntimeError when making fake tensor call Explanation: Dynamo failed to run FX node with fake tensors"]

  - reason: >-
      Inductor's 8-bit reductions take the unused lanes of a row's last vector for zeros: the amin of
      seventeen 127s is 0, not 127.
    patterns: [amin/*int8/*/compiled/output, amax/int8/*/compiled/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      In inductor an unused lane of an 8-bit row's last vector can win, with an index that was never set: the
      argmin of [63, 62, 1] and fourteen zeros is not 3.
    patterns:
      - argmin/*int8/special-values*/compiled/output
      - argmax/*int8/special-values*/compiled/output
      - argmin/*int8/integer-edge*/compiled/output
      - argmax/*int8/integer-edge*/compiled/output
      - argmin/*int8/ties*/compiled/output
      - argmax/*int8/ties*/compiled/output
      - argmin/*int8/vector-tail*/compiled/output
      - argmax/*int8/vector-tail*/compiled/output
      - argmin/uint8/ordinary*/compiled/output
      - argmin/uint8/layout*/compiled/output
      - argmin/uint8/long-axis*/compiled/output
      - argmin/uint8/zero-dim*/compiled/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
