# Defects of NumPy and SciPy 1.17.1 on the CPU.
format: 2
device: cpu
seen_on: "2.4.6"
issues:
  - reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.
    patterns: [expm1/complex64/*exp-overflow/*/output]
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [inf]

  - reason: >-
      Overflows with exp(x), although the result fits: i0(711.912) is inf, not 2.26e307.
    patterns: [i0/float64/*exp-overflow*/*/output, i1/float64/*exp-overflow*/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      gammaln(-inf) is -inf, where C's lgamma and math.lgamma, which it is documented to match, give +inf.
    patterns: [lgamma/*/*-inf/*/output]
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [inf]

  - reason: >-
      A scalar exponent of 0.5 takes the square root: [-inf] ** 0.5 is NaN, where an array of exponents, C's
      pow and the array API give inf.
    patterns:
      - pow/*float*/broadcast-scalar-half-and-inf/*/output
      - pow/*float*/worked-root-of-minus-inf/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [nan]

  - reason: >-
      Takes the diagonal of a 0 by 3 matrix, and returns three numbers from memory that it does not own, where
      a 1 by 3 matrix raises.
    patterns: [einsum/*/invalid-empty-diagonal]
    outcomes: [wrong]
    severity: minor
    symptom: [accepted]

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
      The modulus overflows near the largest value: the sign of 3.4e38-1.4e38j is -1j, not 0.928-0.371j.
    patterns: [sign/complex*/*largest*/*/output]
    outcomes: [wrong]
    severity: minor
    symptom: [values]
    gives: [zero, number]
    max_relative_error: 3.0

  - reason: The first power is the input itself, not a copy, so a write to one changes the other.
    patterns: [matrix_power/*/*n=1*/eager/memory]
    outcomes: [wrong]
    severity: critical
    symptom: [aliasing]

  - reason: >-
      The step is the difference of the first two elements once rounded, so in float16 a range from 2 by 0.1
      rises by 0.0996.
    patterns:
      - arange/float16/long-axis*/*/output
      - arange/float16/crossed*/*/output
      - arange/bfloat16/long-axis*/*/output
      - arange/bfloat16/*start=100*/*/output
      - arange/float*/crossed*/*/output
    outcomes: [wrong]
    severity: major
    symptom: [values]
    gives: [number]

  - reason: >-
      With p=inf SciPy skips a NaN, and gives the largest of the other differences.
    patterns:
      - cdist/float64/*nan*p=inf*/*/output
      - cdist/float64/crossed*p=inf*values=nan/*/output
      - pdist/float64/*nan*p=inf*/*/output
      - pdist/float64/crossed*p=inf*values=nan/*/output
    outcomes: [wrong]
    severity: critical
    symptom: [values]
    gives: [zero, number]
