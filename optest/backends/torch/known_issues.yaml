# Defects of PyTorch 2.13.0 on the CPU.
format: 1
device: cpu
issues:
  - pattern: log_softmax/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 zeros on the last axis give -inf,
      not -11.156.

  - pattern: logsumexp/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 times 0.125 gives inf, not
      11.281.

  - pattern: nanmean/float16/long-axis-70000-outer*
    outcomes: [wrong]
    reason: >-
      Along an axis, the count overflows float16: in two columns of 70,000 times 0.125, each mean is 0, not
      0.125, and its gradient is 0, not 1.43e-5.

  - &no-axes
    pattern: nansum/*/ordinary-axis=empty/*/infer
    outcomes: [wrong, error]
    reason: >-
      For dim=[], the kernel reduces every axis but tracing reduces none: for an input of shape (2, 3) the
      graph states (2, 3), not ().
  - {<<: *no-axes, pattern: nansum/*/ordinary-axis=empty/graph/grad}
  - {<<: *no-axes, pattern: nansum/*/ordinary-axis=empty/dynamic/grad}
  - {<<: *no-axes, pattern: nansum/*/ordinary-axis=empty/prim/grad}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/*/infer}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/graph/grad}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/dynamic/grad}
  - {<<: *no-axes, pattern: nanmean/*/ordinary-axis=empty/prim/grad}

  - pattern: prod/*float16/long-axis-*
    outcomes: [wrong]
    reason: >-
      Accumulates in the half type: in bfloat16, 1,000 factors of 1 - 1/256 give 0.0160, not 0.0200. The
      gradient inherits the error.

  - &widened-sum
    pattern: sum/int8/as-int32/prim/output
    outcomes: [wrong]
    reason: >-
      Decomposed, a sum with dtype=int32 returns int64. So tensordot, which sums over an axis of length 1, raises
      a dtype mismatch on narrower integers.
  - {<<: *widened-sum, pattern: tensordot/*int*/rank-unit-*/prim/output, outcomes: [error]}

  - pattern: var/*/ordinary-axis=empty/*/grad
    outcomes: [wrong]
    reason: >-
      For dim=[], the backward pass takes the count to be 1: at [1, 2, 6] without correction it gives [-4, -2,
      6], three times too much, and with the default correction infinities.

  - &empty-segments
    pattern: segment_sum/*/empty
    outcomes: [error]
    reason: >-
      Raises when there are no segments, where the result is empty.
  - {<<: *empty-segments, pattern: segment_mean/*/empty}
  - {<<: *empty-segments, pattern: segment_min/*/empty}
  - {<<: *empty-segments, pattern: segment_max/*/empty}

  - &negative-ties
    pattern: segment_min/*/ties*/*/grad
    outcomes: [wrong]
    reason: >-
      Shares a tie's gradient only when it is positive: at [2, 2] a cotangent of 1 gives [0.5, 0.5], but -1
      gives [-1, -1], not [-0.5, -0.5]. In half types, rounding makes ties in any input.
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
  # A few dozen terms drift past the bound too, at about one seed in a hundred.
  - {<<: *half-sum, pattern: segment_mean/float16/vector-tail-67/*/output, max_error: 0.004}
  - {<<: *half-sum, pattern: segment_mean/bfloat16/vector-tail-67/*/output, max_error: 0.03}
  - {<<: *half-sum, pattern: index_add/*float16/long-axis-one-place/*/output}

  - pattern: unique/*float*/special-values-nan-axis=*/*/output
    outcomes: [wrong]
    reason: >-
      A NaN breaks the sort of slices: [[1, 1], [NaN, 1], [1, 1]] keeps [1, 1] twice.

  - pattern: unique_consecutive/*/*axis=-1/*/infer
    outcomes: [wrong]
    reason: >-
      For dim=-1, tracing gives an input of shape (2, 5) a result of shape (2, ?, 2, 5), not (2, ?).

  - &acosh
    pattern: acosh/float16/*root-of-largest/*/grad
    outcomes: [wrong]
    reason: >-
      Squares x in float16, where it overflows: the slope of asinh at 281.5 is 0, not 0.00355.
  - {<<: *acosh, pattern: asinh/float16/*root-of-largest/*/grad}

  - &atan2
    pattern: atan2/float16/magnitude*/*/grad
    outcomes: [wrong]
    reason: >-
      The sum of squares, or its reciprocal, overflows float16: at (0.002, 0.002) the gradient is inf, not
      250.
  - {<<: *atan2, pattern: atan2/float16/vector-tail-*largest/*/grad}
  - {<<: *atan2, pattern: atan2/float16/layout-stepped-largest/*/grad}
  - {<<: *atan2, pattern: atan2/float16/broadcast-scalar-*est/*/grad}

  - &hypot
    pattern: hypot/float16/*-largest/*/grad
    outcomes: [wrong]
    reason: >-
      Multiplies by x before it divides, which overflows float16: at (65504, 0.00006) a cotangent of 1.09
      gives inf, not 1.09.
  - {<<: *hypot, pattern: hypot/float16/magnitude-mixed/*/grad}

  - &cosh
    pattern: cosh/float32/*exp-overflow*/*/output
    outcomes: [wrong]
    reason: >-
      The vector loop overflows where exp does: cosh(89) is inf, not 2.2448e38. The scalar tail is right.
  - {<<: *cosh, pattern: cosh/bfloat16/*exp-overflow*/*/output}
  - {<<: *cosh, pattern: sinh/float32/*exp-overflow*/*/output}
  - {<<: *cosh, pattern: sinh/bfloat16/*exp-overflow*/*/output}

  - pattern: expm1/complex64/*exp-overflow/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.

  - &i0
    pattern: i0/*/*exp-overflow*
    outcomes: [wrong]
    reason: >-
      Overflows with exp(x), although the result fits: in float32, i0(88.989) is inf, not 1.88e37.
  - {<<: *i0, pattern: i1/*/*exp-overflow*}

  - &fmod
    pattern: fmod/*/*-largest/*/output
    outcomes: [wrong]
    reason: >-
      The vector loop gives NaN where the quotient overflows: in float32, the remainder of 2¹²⁷ by 0.25 is
      NaN, not 0. The scalar tail is right.
  - {<<: *fmod, pattern: fmod/*/magnitude-mixed/*/output}
  - {<<: *fmod, pattern: remainder/*/*-largest/*/output}
  - {<<: *fmod, pattern: remainder/*/magnitude-mixed/*/output}

  - &gcd
    pattern: gcd/int*/*integer-edge/*/output
    outcomes: [wrong]
    reason: >-
      The magnitude of the lowest integer wraps: in int32, gcd(-2147483648, 6) is -2, not 2.
  - {<<: *gcd, pattern: gcd/int*/worked-lowest/*/output}

  - &lcm
    pattern: lcm/int*/integer-edge-undefined
    outcomes: [crash]
    reason: >-
      The lowest integer can kill the process with SIGFPE, where any result or an exception would do: in
      int32, lcm(-2147483648, 2147483647) does, and so does -2147483648 over -1.
  - {<<: *lcm, pattern: trunc_divide/int*/integer-edge-undefined}

  - pattern: hardsigmoid/float64/*/*/grad*
    outcomes: [wrong]
    max_error: 1e-7
    reason: >-
      The slope is 1/6 rounded to float32: 0.16666667163, not 0.16666666667.

  - pattern: digamma/float64/*/*/grad*
    outcomes: [wrong]
    max_error: 1e-7
    reason: >-
      The slope has only nine digits: at 1 it is 1.6449340676, not π²/6 = 1.6449340668.

  - pattern: ldexp/*/*/*/grad
    outcomes: [wrong]
    reason: >-
      Takes 2 to an integer exponent as an integer, so the gradient is 0 for a negative one: at (-3, -2) it is
      0, not 0.25.

  - pattern: erf/bfloat16/magnitude-*small*/*/output
    outcomes: [wrong]
    reason: >-
      Loses small inputs: erf(1.1e-9) is 0, not 1.24e-9.

  - &sinc-overflow
    pattern: sinc/float16/magnitude-largest/*/grad
    outcomes: [wrong]
    reason: >-
      Computes πx in float16, where it overflows: the slope at -26208 is NaN, not -3.8e-5.
  - {<<: *sinc-overflow, pattern: sinc/float16/vector-tail-largest/*/grad}
  - {<<: *sinc-overflow, pattern: sinc/float16/layout-*-largest/*/grad}

  - pattern: std/*/ordinary-axis=empty/*/grad
    outcomes: [wrong]
    reason: >-
      For dim=[], the backward pass takes the count to be 1: at [1, 2, 6] without correction it gives [-0.926,
      -0.463, 1.389], not [-0.309, -0.154, 0.463], and with the default correction infinities.

  - &scatter-reduce
    pattern: scatter_reduce/*/worked-without-self/*/grad
    outcomes: [wrong]
    reason: >-
      amax and amin count the excluded self among the ties: for self [2] and src [2], the gradient of src is
      0.5, not 1.
  - {<<: *scatter-reduce, pattern: scatter_reduce/*/ties-across-inputs-reduce=a*-include_self=false/*/grad}

  - &fft
    pattern: fft/*/empty-*
    outcomes: [error]
    reason: >-
      MKL raises on a batch of no signals, such as the shape (0, 3), where the result is empty.
  - {<<: *fft, pattern: ifft/*/empty-*}
  - {<<: *fft, pattern: rfft/*/empty-*}
  - {<<: *fft, pattern: irfft/*/empty-*}
  - {<<: *fft, pattern: hfft/*/empty-*}
  - {<<: *fft, pattern: ihfft/*/empty-*}

  - pattern: embedding/*float16/long-axis-one-row/*/grad
    outcomes: [wrong]
    reason: >-
      Accumulates a row's gradient in the half type: in float16, 4,096 cotangents of 1 give 2048, not 4096.

  - pattern: "adaptive_avg_pool/*float16/ordinary-output_size=2,1,3/*/output"
    outcomes: [wrong]
    reason: >-
      On three spatial axes it accumulates in the half type: in bfloat16, 16×8×8 ones pooled to (2, 1, 1) give
      0.5, not 1. On two axes it is right.

  - &batch-norm
    pattern: batch_norm/*/ordinary-no-weight/eager/grad2
    outcomes: [error]
    reason: >-
      With no weight, the second backward pass for x and the bias raises "Expected a proper Tensor but got
      None", where the result is that for a weight of ones.
  - {<<: *batch-norm, pattern: instance_norm/*/ordinary-no-weight/eager/grad2}
  - {<<: *batch-norm, pattern: layer_norm/*/ordinary-no-weight/eager/grad2}

  - pattern: group_norm/*/ordinary-no-weight/*/grad
    outcomes: [error]
    reason: >-
      With no weight, the gradient of the bias raises "tensor does not have a device", where it is the
      cotangent summed per channel.

  - pattern: group_norm/float*/layout-channels-last-large-mean
    outcomes: [wrong]
    reason: >-
      For channels-last input the variance is E[x²] - E[x]², which cancels: 10000 to 10003 give -474.2, not
      -1.3416.

  - &group-norm-frozen-x
    pattern: group_norm/*/layout-channels-last-grad-of-weight/*/grad
    outcomes: [crash]
    reason: >-
      The backward pass segfaults when a channels-last x needs no gradient. For zeros of shape (2, 4, 2, 2) in
      two groups, the weight should get zeros.
  - {<<: *group-norm-frozen-x, pattern: group_norm/*/layout-channels-last-grad-of-bias/*/grad}

  - &cosine-similarity
    pattern: cosine_similarity/float16/special-values-zero*
    outcomes: [wrong]
    reason: >-
      eps underflows float16, so a zero vector gives NaN, not 0.
  - {<<: *cosine-similarity, pattern: cosine_similarity/float16/special-values-cancelling*}

  - pattern: cross_entropy/float16/long-axis-70000*/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum of exponentials to float16, where it overflows: 70,000 equal logits give inf, not
      11.156.

  - pattern: det/*/worked-singular*/*/grad
    outcomes: [wrong]
    reason: >-
      At the singular [[1, 2], [2, 4]] the gradient is zero, not the cofactors [[4, -2], [-2, 1]].

  - pattern: "einsum/*/empty-equation=ij,jk,kl--l"
    outcomes: [error]
    reason: >-
      With opt_einsum installed, three operands that share an axis of length 0 raise
      decimal.InvalidOperation, where the result is zeros.

  - &nan-in-grid
    pattern: grid_sample/*/special-values-nan-padding_mode=*-in-grid/*/grad
    outcomes: [crash]
    reason: >-
      A NaN in the grid, which is documented to count as -1, segfaults the backward pass under border or
      reflection padding: the one point (NaN, 0) on a 2 by 2 image does. So does -inf under reflection.
  - {<<: *nan-in-grid, pattern: grid_sample/*/special-values-minus-inf-padding_mode=reflection-in-grid/*/grad}

  - &pinv
    pattern: pinv/*/ordinary-rtol=0.5/*/grad
    outcomes: [wrong]
    reason: >-
      The gradient ignores the singular values that rtol cuts off, and so is not the forward pass's
      derivative: for diag(1, 0.4), an rtol of 0.5 and a cotangent of ones, it is 1 off the diagonal, not 5/3.
  - {<<: *pinv, pattern: pinv/float64/ordinary-precise-rtol/*/grad}

  - pattern: pixel_shuffle/*/empty-batch/*/grad
    outcomes: [wrong, error]
    reason: >-
      For an input of shape (0, 4, 2, 3), the backward pass makes a gradient of shape (0, 1, 4, 6), not the
      input's, and raises.

  - pattern: svd/complex*/magnitude-large/*/grad
    outcomes: [wrong]
    reason: >-
      The rounding left in a phase-invariant cotangent is multiplied by the singular values: for complex64
      entries near 1e7, a gradient of -0.13+0.39j comes out as -0.50-0.16j.

  - &floor-divide
    pattern: floor_divide/*/magnitude-mixed/prim/output
    outcomes: [wrong]
    reason: >-
      The decomposition inherits the NaN of fmod's vector loop: in float32, 16 copies of 2¹²⁷ over -0.25 give
      NaN, where eager mode gives -inf.
  - {<<: *floor-divide, pattern: floor_divide/*/*-largest/prim/output}
  - {<<: *floor-divide, pattern: floor_divide/*/magnitude-subnormal/prim/output}

  - pattern: floor_divide/int*/integer-edge-undefined/prim
    outcomes: [crash]
    reason: >-
      Decomposed, the lowest int32 or int64 over -1 kills the process with SIGFPE, where eager mode wraps.

  - &ldexp-power
    pattern: ldexp/*/magnitude-far-exponent*/prim/output
    outcomes: [wrong]
    reason: >-
      The decomposition forms 2 to the exponent first, which overflows: in float32, ldexp(0, 200) with an
      integer exponent is NaN, where eager mode gives 0.
  - {<<: *ldexp-power, pattern: ldexp/float16/ordinary-wide/prim/output}

  - &remainder
    pattern: remainder/*/*-inf*/compiled/output
    outcomes: [wrong]
    reason: >-
      Inductor's vector loop multiplies the divisor by the floored quotient: among 34 elements, the remainder
      of 5 by inf is NaN, not 5, and in float32 that of -3.1e9 by 130 is 256, not 20. Eager mode is right.
  - {<<: *remainder, pattern: remainder/float32/*/compiled/output}

  - &adaptive-max-pool
    pattern: adaptive_max_pool/*/empty-batch/prim
    outcomes: [error]
    reason: >-
      The decomposition raises on an empty batch, where eager mode returns an empty result.
  - {<<: *adaptive-max-pool, pattern: max_pool/*/empty-batch/prim}
  - {<<: *adaptive-max-pool, pattern: max_pool/*/empty-axis-0-of-x*/prim}

  - pattern: max_pool/*/*minus-inf-padding=1/prim/grad
    outcomes: [error]
    reason: >-
      Where a window holds only -inf, the decomposition indexes the padding, and its backward pass raises or,
      on three axes, writes out of bounds. Eager mode gives the cotangent to an element of the window.

  - &resize
    pattern: resize/*/empty-batch/graph
    outcomes: [error]
    reason: >-
      In nearest mode, tracing an empty batch raises a TypeError in a shape check, where eager mode returns an
      empty result.
  - {<<: *resize, pattern: resize/*/empty-batch/prim}
  - {<<: *resize, pattern: resize/*/empty-axis-0-of-x-mode=nearest/graph}
  - {<<: *resize, pattern: resize/*/empty-axis-0-of-x-mode=nearest/prim}

  - &attention-weights
    pattern: scaled_dot_product_attention/float32/*/prim/grad
    outcomes: [wrong]
    reason: >-
      The decomposition hands the weights to a backward kernel that expects their logsumexp: the query [1, 0],
      identity keys and values [[1, 2], [3, 4]] give the query a gradient of ±0.970, not ±0.626. Half types
      raise.
  - {<<: *attention-weights, pattern: scaled_dot_product_attention/float64/*/prim/grad}
  - {<<: *attention-weights, pattern: scaled_dot_product_attention/*float16/*/prim/grad, outcomes: [error]}

  - &mse-loss
    pattern: mse_loss/*/empty-reduction=mean/*/grad
    outcomes: [error]
    reason: >-
      Tracing the gradient of an empty mean raises ZeroDivisionError, where eager mode gives an empty
      gradient.
  - {<<: *mse-loss, pattern: smooth_l1_loss/*/empty-reduction=mean/*/grad}

  - pattern: bincount/*/empty*/*/infer
    outcomes: [wrong]
    reason: >-
      For an empty input with float32 weights the kernel returns int64, though the graph states the dtype of
      the weights.

  - pattern: logsumexp/*/ordinary-axis=empty
    outcomes: [wrong, error]
    reason: >-
      For dim=[] it reduces every axis, as sum does, but without keepdim the kernel raises on its own output's
      shape, and tracing gives the shape (1, 1, 1), not ().

  - pattern: celu/float64/ordinary-precise-alpha/*/grad*
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      The backward pass divides by alpha rounded to float32: in float64, with an alpha of 0.3, the slope at -1
      is 0.0356739967, not 0.0356739933.

  - &gelu
    pattern: gelu/float32/*-inf/*/output
    outcomes: [wrong]
    reason: >-
      With AVX-512, the vector loop gives NaN for gelu(inf), where a single element gives inf. In float16 it
      does so only with AVX512-FP16.
  - {<<: *gelu, pattern: gelu/*float16/*-inf/*/output}

  - &batch-sum
    pattern: conv/*float16/long-axis-batch/*/grad
    outcomes: [wrong]
    reason: >-
      Sums a weight's gradient over the batch in the half type: 4,096 samples that each add 1 give 2048 in
      float16 and 256 in bfloat16, not 4096. Convolutions in bfloat16 do so on CPUs with only AVX2.
  - {<<: *batch-sum, pattern: conv_transpose/*float16/long-axis-batch/*/grad}
  - {<<: *batch-sum, pattern: layer_norm/*float16/long-axis-batch/*/grad}

  - &cross-entropy
    pattern: cross_entropy/float16/long-axis-batch-reduction=mean/*/output
    outcomes: [wrong]
    reason: >-
      Rounds the sum and the count to float16 before it divides: the mean of 70,000 losses of 1 is NaN, not 1.
  - {<<: *cross-entropy, pattern: nll_loss/float16/long-axis-batch-reduction=mean/*/output}

  - pattern: scaled_dot_product_attention/*/worked-nan/*/output
    outcomes: [wrong]
    reason: >-
      The fused kernel can lose a NaN: the query [NaN, 0] on two keys gives zeros, where the math backend gives
      NaN.

  - &tie-count
    pattern: amax/float16/long-axis-70000-outer-equal/*/grad
    outcomes: [wrong]
    reason: >-
      Along an axis, the count of ties overflows float16: in two columns of 70,000 equal elements, each gets
      the gradient 0, not 1.43e-5.
  - {<<: *tie-count, pattern: amin/float16/long-axis-70000-outer-equal/*/grad}

  - pattern: nan_to_num/complex*/*/prim
    outcomes: [error]
    reason: >-
      The decomposition raises that isneginf takes no complex input, where eager mode turns NaN+1j into 1j.

  - pattern: resize/*/worked-antialias/*/output
    outcomes: [wrong]
    reason: >-
      With antialiasing, a result one pixel wide repeats its first row: the column [0, 7, 14, 21] halved is
      [5, 5], not [5, 16].

  - pattern: avg_pool/*/ordinary-kernel-beyond-volume
    outcomes: [error]
    reason: >-
      On three axes it holds the kernel against the unpadded input, and raises: for 2×2×2 ones, a kernel of 3
      and a padding of 1, its documented result is 8/27. On two axes it is right.

  - &outside-image
    pattern: grid_sample/*/*-inf/prim/output
    outcomes: [wrong]
    reason: >-
      The decomposition reads the first pixel for a point outside the image, and multiplies it by zero: if that
      pixel is NaN or infinite, the point gives NaN, where eager mode gives the padding, 0.
  - {<<: *outside-image, pattern: grid_sample/*/*-inf-far-below/prim/output}
  - {<<: *outside-image, pattern: grid_sample/*/*-nan/prim/output}
  - {<<: *outside-image, pattern: grid_sample/*/*-nan-mode=nearest/prim/output}
  - {<<: *outside-image, pattern: grid_sample/*/*-nan-align_corners=true/prim/output}
  - {<<: *outside-image, pattern: grid_sample/*/*-inf-mode=nearest/prim/output}
  - {<<: *outside-image, pattern: grid_sample/*/*-inf-align_corners=true/prim/output}

  - &half-mean
    pattern: nanmean/float16/magnitude-largest-average/*/output
    outcomes: [wrong]
    reason: >-
      The sum overflows float16 before it is divided: two times 40000 gives inf, where mean gives 40000.
  - {<<: *half-mean, pattern: segment_mean/float16/magnitude-largest-average/*/output}

  - &scale-factor
    pattern: resize/*/*scale-factor-to-same-size*/eager
    outcomes: [wrong]
    reason: >-
      Ignores scale_factor, which is documented to be used directly, where it keeps a length, or on images in
      nearest mode doubles one: [0, 5, 10] times 1.25 stays [0, 5, 10], where the decomposition gives [0, 3.5,
      7.5].
  - {<<: *scale-factor, pattern: resize/*/*scale-factor-to-same-size*/graph}
  - {<<: *scale-factor, pattern: resize/*/*scale-factor-to-same-size*/prim/grad}
  - {<<: *scale-factor, pattern: resize/*/ordinary-scale-factor-mode=nearest/eager}
  - {<<: *scale-factor, pattern: resize/*/ordinary-scale-factor-mode=nearest/graph}
  - {<<: *scale-factor, pattern: resize/*/ordinary-scale-factor-mode=nearest/prim/grad}

  - &masked-scale
    pattern: scaled_dot_product_attention/*/special-values-scale-*/eager
    outcomes: [wrong]
    reason: >-
      The fused kernel, for inputs of rank 4, scales the causal mask's -inf along with the scores: with a
      scale of 0 or below, the first of two queries of ones gives NaN, where the math backend gives 1.
  - {<<: *masked-scale, pattern: scaled_dot_product_attention/*/special-values-scale-*/graph}
  - {<<: *masked-scale, pattern: scaled_dot_product_attention/*/special-values-scale-*/dynamic}
  - {<<: *masked-scale, pattern: scaled_dot_product_attention/*/special-values-scale-*/compiled}

  - pattern: conv/bfloat16/special-values-nan-groups=2/*/output
    outcomes: [wrong]
    reason: >-
      With AMX, and one input channel to a group, a NaN spoils a window that does not hold it: rows of [1, 1, 1,
      NaN] under a 2×3 kernel of ones give [NaN, NaN], not [6, NaN].

  - pattern: pow/*float*/broadcast-python-*half/*/output
    outcomes: [wrong]
    reason: >-
      A Python exponent of ±0.5 takes the square root: (-inf) ** 0.5 is NaN, where a tensor exponent and C
      give inf.

  - &half-counts
    pattern: histogram/*float16/long-axis-*/*/output
    outcomes: [wrong]
    reason: >-
      histc counts in the half type, where the count stalls: in bfloat16, on one thread, 1,024 ones in one bin
      give 256.
  - {<<: *half-counts, pattern: histogram/bfloat16/vector-tail-67*/*/output}

  - pattern: sinc/*float*/magnitude-small/*/grad
    outcomes: [wrong]
    reason: >-
      The quotient rule cancels near zero: in float32 the slope at 0.0001 is -0.000926, not -0.000329.

  - pattern: avg_pool/*float16/long-axis-wide-windows/*/grad
    outcomes: [wrong]
    reason: >-
      The backward pass accumulates in the half type: in bfloat16, an element that 576 windows of 24×24 cover
      gets the gradient 0.5, not 1.

  - &shared-element
    pattern: gather_nd/*float16/long-axis-shared/*/grad
    outcomes: [wrong]
    reason: >-
      Indexing sums an element's gradient in the half type: in float16, one that is picked 4,096 times gets
      2,048. On a matrix's rows, index_select gives 4,096, but its decomposition does not.
  - {<<: *shared-element, pattern: take/*float16/long-axis-shared/prim/grad}

  - pattern: adaptive_avg_pool/*/empty-axis-1-of-x/*/grad
    outcomes: [error]
    reason: >-
      An input with no channels, of shape (2, 0, 3, 4), is pooled to 2 by 2, but the backward pass raises,
      where the gradient is empty.

  - pattern: conv/*/empty-axis-1-of-x
    outcomes: [wrong, error]
    reason: >-
      With no input channels, the output channels are lost too: x of shape (1, 0, 3) and a weight of shape
      (2, 0, 1) give the shape (1, 0, 3), where the documented one is (1, 2, 3).

  - pattern: grid_sample/*float16/long-axis-image
    outcomes: [wrong, crash]
    reason: >-
      In half types, a pixel's offset has 16 bits, so it reads and writes outside an image of over 32,768
      pixels: the last of 182×182 ones is sampled as whatever lies before the image, not 1.

  - &far-pixel
    pattern: grid_sample/bfloat16/magnitude-large-in-grid
    outcomes: [wrong]
    reason: >-
      In bfloat16, a pixel's coordinate wraps at 16 bits: on [[1, 2], [3, 4]] the point (65536, 0) gives 2,
      not the padding, 0, and a pixel gets its cotangent.
  - {<<: *far-pixel, pattern: grid_sample/bfloat16/magnitude-large-together}

  - pattern: scaled_dot_product_attention/*/invalid-rows-of-*-bare/*/raises
    outcomes: [wrong, crash]
    reason: >-
      At rank 4 and without a mask, the fused kernel takes three keys with two values and returns a result,
      where both are documented to have one length, and the math backend raises.

  - &second-overflow
    pattern: mish/float*/magnitude-exp-overflow/eager/grad2
    outcomes: [wrong]
    reason: >-
      An exponential overflows in the second backward pass: in float32, the second derivative of mish at 100,
      and of logaddexp at (-100, 0), is NaN, not 0.
  - {<<: *second-overflow, pattern: logaddexp/float*/magnitude-exp-overflow/eager/grad2}

  - &zero-exponent
    pattern: pow/float*/special-values-zero/eager/grad2
    outcomes: [wrong]
    reason: >-
      At an exponent of 0 the base's gradient is a constant, which loses its slope along the exponent: at (2,
      0) the mixed derivative is 0 in that order, and rightly 0.5 in the other.
  - {<<: *zero-exponent, pattern: pow/float*/special-values-one/eager/grad2}

  - &clamped-logit
    pattern: logit/float*/special-values-zero-eps=*/eager/grad2
    outcomes: [wrong]
    reason: >-
      With an eps, the result is constant around 0 and 1, yet its second derivative there is NaN, not 0.
  - {<<: *clamped-logit, pattern: logit/float*/special-values-one-eps=*/eager/grad2}

  - pattern: sinc/float*/special-values-zero/eager/grad2
    outcomes: [wrong]
    reason: >-
      The second derivative at 0 is NaN, not -π²/3.

  - &squared-gap
    pattern: mse_loss/float16/magnitude-outlier-reduction=mean*/eager/output
    outcomes: [wrong]
    reason: >-
      Rounds each square to float16 before the mean, where it overflows: [288, 0] against zeros gives inf,
      where its decomposition gives 41472.
  - {<<: *squared-gap, pattern: mse_loss/float16/magnitude-outlier-reduction=mean*/graph/output}
  - {<<: *squared-gap, pattern: mse_loss/float16/magnitude-outlier-reduction=mean*/dynamic/output}
  - {<<: *squared-gap, pattern: mse_loss/float16/worked-outlier/eager/output}
  - {<<: *squared-gap, pattern: mse_loss/float16/worked-outlier/graph/output}
  - {<<: *squared-gap, pattern: mse_loss/float16/worked-outlier/dynamic/output}

  - pattern: vector_norm/float16/magnitude-outlier-ord=3/*/grad
    outcomes: [wrong]
    reason: >-
      The backward pass takes its powers in float16, where they overflow: the norm of order 3 of [288, 1] is
      288, but its first slope is NaN, not 1.

  - &rounded-eps
    pattern: logit/*float16/worked-small-eps/eager/output
    outcomes: [wrong]
    reason: >-
      Rounds 1 - eps to the half type, where it is 1: with an eps of 2⁻¹³, logit(1) is inf, where logit(0) is
      -9.01 and the decomposition gives 9.01.
  - {<<: *rounded-eps, pattern: logit/*float16/worked-small-eps/graph/output}
  - {<<: *rounded-eps, pattern: logit/bfloat16/worked-small-eps/eager/grad}
  - {<<: *rounded-eps, pattern: logit/bfloat16/worked-small-eps/graph/grad}

  - &left-tail
    pattern: sigmoid/complex*/*exp-overflow*
    outcomes: [wrong]
    reason: >-
      exp(-x) overflows far to the left: the complex64 sigmoid(-100+1j) is NaN, not 2e-44+3e-44j, and so is
      its gradient. Real input gives 0 there.
  - {<<: *left-tail, pattern: sigmoid/complex*/magnitude-large}
  - {<<: *left-tail, pattern: sigmoid/complex*/worked-complex-tails}
