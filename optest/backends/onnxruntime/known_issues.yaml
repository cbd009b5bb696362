# Defects of ONNX Runtime on the CPU.
format: 2
device: cpu
seen_on: "1.32.0"
issues:
  - reason: >-
      Near a zero the vector loop is accurate only beside 1: sin(3.14159) is 2.6535897932303e-6, not
      2.6535897933527e-6, and sin(π) is 0. A lone element gives the right 1.22e-16.
    patterns:
      - cos/float64/*/*/output
      - sin/float64/*/*/output
      - cos/float64/crossed*/*/output
      - sin/float64/crossed*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 3e-09

  - reason: >-
      The product "bij,bkj->bki" with j or b of length 0 kills the process with SIGFPE, where the result is
      zeros or empty.
    patterns: ["einsum/*/empty-*equation=bij,bkj--bki", "einsum/*/crossed-empty*equation=bij,bkj--bki*"]
    outcomes: [crash]
    severity: critical

  - reason: >-
      Takes the variance as E[x²] - E[x]², as ONNX's function body does, which cancels: in float32, 10000 to
      10003 give -474.3, not -1.3416.
    patterns: [group_norm/float*/magnitude-large-mean/*/output, group_norm/float*/crossed*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan, zero, number]

  - reason: >-
      Rounds a float64 input to float32: hardshrink(-1.381659925012628) is -1.381659984588623, not the input
      itself.
    patterns: [hardshrink/float64/*/*/output, softshrink/float64/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, number]
    max_relative_error: 0.07

  - reason: >-
      In float64, a row with NaN gives finite numbers: [1, NaN, 2] gives [45.05, NaN, 46.05], where float32
      gives NaN throughout.
    patterns:
      - log_softmax/float64/*-nan*/*/output
      - log_softmax/float64/*-mixed/*/output
      - log_softmax/float64/crossed*values=nan/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      An unsigned product over an axis of length 0 raises a type mismatch, where the result is zeros.
    patterns: [matmul/uint*/empty]
    outcomes: [error]
    severity: minor
    exception:
      - 'Fail: [ONNXRuntimeError] : # : FAIL : Non-zero status code returned while running MatMul node. Name:''''
      Status Message: #'

  - reason: >-
      A NaN spreads or is skipped, by its place in the window: [NaN, 1, 1, 1] gives 1 in float32 and NaN in
      float64, and [1, 1, 1, NaN] the reverse. One rule should hold for all four, and the Max operator gives
      NaN.
    patterns: [max_pool/*/*-nan*/*/output, max_pool/*/special-values-mixed/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      In float32, a window of -inf gives the lowest finite value, -3.4e38, not -inf.
    patterns: [max_pool/float32/*-minus-inf*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Integers pass through float64: 13 ** 16 is 665416609183179904, not 665416609183179841.
    patterns: [pow/int64/*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 6.0

  - reason: >-
      The lower tail has only absolute accuracy, and is not monotonic: in float32, sigmoid(-16) is 5.96e-8,
      not 1.13e-7, and sigmoid(-17) is 8.94e-8, not 4.14e-8.
    patterns: [sigmoid/float*/*/*/output, silu/float*/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 5.0e-05

  - reason: >-
      The lowest int32 or int64 over -1 kills the process with SIGFPE, where any result or an exception would
      do.
    patterns: [trunc_divide/int*/integer-edge-undefined]
    outcomes: [crash]
    severity: critical

  - reason: >-
      A NaN spreads or is skipped, by its place in the row: the largest of [NaN, 1, 1] is NaN, and of [1, NaN,
      1] is 1. ONNX likens it to NumPy, which gives NaN.
    patterns:
      - max/float*/*-nan*/*/output
      - max/float*/special-values-mixed/*/output
      - min/float*/*-nan*/*/output
      - min/float*/special-values-mixed/*/output
      - amax/float*/*-nan*/*/output
      - amax/float*/special-values-mixed/*/output
      - amin/float*/*-nan*/*/output
      - amin/float*/special-values-mixed/*/output
      - amax/float*/crossed*values=nan/*/output
      - amin/float*/crossed*values=nan/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf, zero, number]

  - reason: >-
      An empty batch fails shape inference inside the operator's own expansion, where the losses are an empty
      vector. ONNX's evaluator raises too.
    patterns: [cross_entropy/*/empty*]
    outcomes: [error]
    severity: minor
    exception:
      - 'Fail: [ONNXRuntimeError] : # : FAIL : Node # Op (Reshape) [ShapeInferenceError] Invalid Target shape product
      of #. Produ'

  - reason: >-
      In float64, logits with a NaN give a finite loss: [1, NaN, 2] with the label 0 gives -45.05, not NaN.
    patterns: [cross_entropy/float64/*-nan*/*/output, cross_entropy/float64/crossed*values=nan/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      Wrapping an axis of an empty tensor raises "Unexpected mode of 3", where the other modes give an empty
      result.
    patterns: [pad/*/empty-*mode=wrap]
    outcomes: [error]
    severity: minor
    exception:
      - 'Fail: [ONNXRuntimeError] : # : FAIL : Non-zero status code returned while running Pad node. Name:'''' Status
      Message: Unex'

  - reason: >-
      Integers pass through float64: the sum of 2⁵³ and 1 is 9007199254740992, not 9007199254740993.
    patterns: [sum/int64/integer-edge-*/*/output, prod/int64/integer-edge-factor/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [number]
    max_relative_error: 2.0e-15

  - reason: >-
      A NaN compares equal to whatever it meets: [NaN, 1, 2] gives [NaN], not [1, 2, NaN].
    patterns: [unique/float*/*-nan*/*/output, unique_values/float*/*-nan*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [shape]
    gives: [zero, number]
    max_relative_error: 2.0

  - reason: >-
      With optimisations on, making a session segfaults when the optional bias is given as an empty name,
      which ONNX allows. It runs without them, or with the name left out.
    patterns: [layer_norm/*/*no-bias*/graph, layer_norm/*/*no-bias*/dynamic]
    outcomes: [crash]
    severity: critical

  - reason: >-
      A leading -inf spoils the shift, so that the sum underflows: in float32, [[-inf, -200]] along axis 1
      gives -inf, not -200.
    patterns: [logsumexp/*/special-values-minus-inf-far-below/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      A length that is not a power of two is far less accurate: in float32, 4,099 ones give up to 0.45 in the
      bins that should be 0, where 4,096 ones give 1.8e-4.
    patterns:
      - fft/complex64/*/*/output
      - ifft/complex64/*/*/output
      - rfft/float32/*/*/output
      - fft/complex128/*/*/output
      - rfft/float64/*/*/output
      - fft/complex*/crossed*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      Rounds 1/n to float32: in float64, 17 ones give 1.0000000037, not 1.
    patterns: [ifft/complex128/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 3.0e-07

  - reason: >-
      Under border padding, a point far outside gives 0: on [[1, 2], [3, 4]] the point (1e10, 0) should give
      3, as (5, 0) does.
    patterns: [grid_sample/float32/worked-pixel-beyond-int32/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      SAME_UPPER pads for the undilated kernel: 0 to 4 under a kernel of 2 with a dilation of 2 gives [2, 3,
      4, 3], where the operator's formula and ONNX's evaluator give [1, 2, 3, 4, 3].
    patterns: [max_pool/*/*same_padding=true-dilation=2, max_pool/*/worked-same-padding]
    outcomes: [wrong]
    severity: critical
    symptom: [shape]

  - reason: >-
      Copies the input when the scales leave its shape as it is: [0, 5, 10] times 1.25 stays [0, 5, 10], where
      half-pixel coordinates and ONNX's evaluator give [0, 3.5, 7.5], as it does itself once another axis
      grows.
    patterns: [resize/*/*scale-factor-to-same-size*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 10.0

  - reason: >-
      On one spatial axis, a NaN or an infinity leaks into the channel before it: [[1, 1], [NaN, NaN]] resized
      along its last axis is all NaN, where ONNX's evaluator keeps the ones.
    patterns:
      - resize/*/special-values-nan-size=30/*/output
      - resize/*/special-values-minus-inf-size=30/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [nan]

  - reason: >-
      Without "->", an upper-case letter raises that only letters of either case are allowed: "aB" should
      transpose, as ONNX sorts the output's letters by their ASCII values.
    patterns: [einsum/*/worked-upper-case]
    outcomes: [error]
    severity: critical
    exception:
      - 'InvalidArgument: [ONNXRuntimeError] : # : INVALID_ARGUMENT : Non-zero status code returned while running
      Einsum node. Na'

  - reason: >-
      In float32 it rejects the padding of -1 that it derives itself for SAME_UPPER: a 2 by 4 image of 0 to 7,
      with a kernel of 1 and a stride of 2, raises "padding values must be non-negative". The model is valid,
      and float64 gives [0, 2].
    patterns: [max_pool/float32/worked-same-padding-skips-last/*/output]
    outcomes: [error]
    severity: critical
    exception:
      - 'RuntimeException: [ONNXRuntimeError] : # : RUNTIME_EXCEPTION : Non-zero status code returned while running
      MaxPool node.'

  - reason: >-
      The variance overflows on huge input, such as 1e36 in float32, and the result is then the bias alone or
      NaN.
    patterns: [instance_norm/*/magnitude-largest/*/output, layer_norm/*/magnitude-largest/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 4.0

  - reason: >-
      In float16 it raises for a sum or a product, although it takes the largest and the smallest.
    patterns: [scatter_reduce/float16]
    outcomes: [error]
    severity: critical
    exception:
      - 'RuntimeException: [ONNXRuntimeError] : # : RUNTIME_EXCEPTION : Non-zero status code returned while running
      ScatterElemen'

  - reason: >-
      A point that is huge and so far outside the image gets a pixel's value, not the padding, 0.
    patterns: [grid_sample/*/magnitude-largest-in-grid/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]

  - reason: >-
      ReduceMin and ReduceMax raise on an empty set of bools, for which ONNX defines true and false.
    patterns: [all/bool/empty*, any/bool/empty*, all/bool/crossed-empty*, any/bool/crossed-empty*]
    outcomes: [error]
    severity: minor
    exception: ["RuntimeException: [ONNXRuntimeError] : # : RUNTIME_EXCEPTION : Non-zero status code returned while running ReduceMax nod", "RuntimeException: [ONNXRuntimeError] : # : RUNTIME_EXCEPTION : Non-zero status code returned while running ReduceMin nod"]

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
      As in DFT, a length that is not a power of two is less accurate: at 15, an error of 1.9e-5 in a float32
      bin of size 2.3.
    patterns:
      - stft/*/*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 0.0006

  - reason: >-
      A NaN in a gate is clipped away, so NaN in x gives finite states, not NaN.
    patterns:
      - gru/*/special-values*/*/output
      - gru/*/*nan*/*/output
      - lstm/*/special-values*/*/output
      - lstm/*/*nan*/*/output
      - rnn/*/special-values*activation=relu*/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]

  - reason: >-
      An empty batch or sequence, or an input without features, aborts the process.
    patterns:
      - gru/*/*empty*
      - lstm/*/*empty*
    outcomes: [crash]

  - reason: >-
      Without steps the final state is zero, not the given one.
    patterns:
      - rnn/*/empty-axis-0-of-x/*/output
      - lstm/*/empty-axis-0-of-x/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero]

  - reason: >-
      The sigmoid's lower tail has only absolute accuracy: in float32, quick_gelu(-1.8258226) is -0.078139402, not
      -0.078139537.
    patterns: [quick_gelu/float*/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 2.0e-05

  - reason: >-
      Dropout gives its first element the same fate in run after run: at a ratio of 0.5 it was kept in
      all of 2,000 runs of one session, where the others were kept in half.
    patterns: [dropout/*/*/*/distribution]
    outcomes: [wrong]
    severity: major
    symptom: [distribution, dependence]

  - reason: >-
      A float64 Dropout holds its ratio in float32: at 0.1 a kept 1 is 1.11111114, not 1.11111111.
    patterns: [dropout/float64/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]
    max_relative_error: 4.0e-06
