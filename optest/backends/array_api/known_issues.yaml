# Defects of array-api-strict and the NumPy 2.4.6 behind it on the CPU.
format: 2
device: cpu
seen_on: "2.6.1"
issues:
  - reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.
    patterns: [expm1/complex64/*exp-overflow/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      array-api-strict refuses to cast complex numbers to bool, for which the standard gives False at 0 and
      True elsewhere.
    patterns: [astype/complex*/*dtype=bool]
    outcomes: [error]
    severity: critical
    exception:
      - 'TypeError: The Array API standard stipulates that casting array_api_strict.# to array_api_strict.bool should
      not be perm'

  - reason: >-
      array-api-strict checks the length of x1 alone: it takes an x2 of length 2, where the standard requires
      3.
    patterns: [cross/*/invalid-shape-of-x2/*/raises]
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

  - reason: >-
      array-api-strict raises on a matrix without rows, whose rank is 0.
    patterns: [matrix_rank/*/empty*]
    outcomes: [error]
    severity: minor
    exception: ['ValueError: zero-size array to reduction operation maximum which has no identity']

  - reason: >-
      array-api-strict ignores invert, and gives the same answer with it as without.
    patterns: [isin/*/*invert=true*/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      A scalar exponent of 0.5 takes the square root: [-inf] ** 0.5 is NaN, where an array of exponents, C's
      pow and the array API give inf.
    patterns:
      - pow/*float*/broadcast-scalar-half-and-inf/*/output
      - pow/*float*/worked-root-of-minus-inf/*/output
      - pow/*float*/broadcast-python-half/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Complex input is computed as log(1 + x), which loses a small real part: in complex64, -1.1e-9+1.1e-9j
      gives 0+1.1e-9j, not itself.
    patterns: [log1p/complex64/*/*/output, log1p/complex128/*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: >-
      Complex division loses digits on subnormal operands: one quotient is -2.7e-16-2.7e-16j, not
      -3.6e-16-1.8e-16j.
    patterns: [divide/complex*/*subnormal*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 0.8

  - reason: The first power is the input itself, not a copy, so a write to one changes the other.
    patterns: [matrix_power/*/*n=1*/eager/memory]
    outcomes: [wrong]
    severity: critical
    symptom: [aliasing]
