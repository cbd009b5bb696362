# Defects of array-api-strict 2.6.1 and the NumPy 2.4.6 behind it on the CPU.
format: 1
device: cpu
issues:
  - pattern: expm1/complex64/*exp-overflow/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.

  - pattern: astype/complex*/*dtype=bool
    outcomes: [error]
    reason: >-
      array-api-strict refuses to cast complex numbers to bool, for which the standard gives False at 0 and
      True elsewhere.

  - pattern: cross/*/invalid-shape-of-x2/*/raises
    outcomes: [wrong]
    reason: >-
      array-api-strict checks the length of x1 alone: it takes an x2 of length 2, where the standard requires
      3.

  - pattern: matrix_rank/*/empty*
    outcomes: [error]
    reason: >-
      array-api-strict raises on a matrix without rows, whose rank is 0.

  - pattern: isin/*/*invert=true*/*/output
    outcomes: [wrong]
    reason: >-
      array-api-strict ignores invert, and gives the same answer with it as without.

  - &scalar-half
    pattern: pow/*float*/broadcast-scalar-half-and-inf/*/output
    outcomes: [wrong]
    reason: >-
      A scalar exponent of 0.5 takes the square root: [-inf] ** 0.5 is NaN, where an array of exponents, C's
      pow and the array API give inf.
  - {<<: *scalar-half, pattern: pow/*float*/worked-root-of-minus-inf/*/output}
  - {<<: *scalar-half, pattern: pow/*float*/broadcast-python-half/*/output}

  - &log1p
    pattern: log1p/complex64/*/*/output
    outcomes: [wrong]
    max_error: 1e-6
    reason: >-
      Complex input is computed as log(1 + x), which loses a small real part: in complex64, -1.1e-9+1.1e-9j
      gives 0+1.1e-9j, not itself.
  - {<<: *log1p, pattern: log1p/complex128/*/*/output, max_error: 1e-15}
