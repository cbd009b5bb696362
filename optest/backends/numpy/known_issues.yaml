# Defects of NumPy 2.4.6 and SciPy 1.17.1 on the CPU.
format: 1
device: cpu
issues:
  - pattern: expm1/complex64/*exp-overflow/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.

  - &i0
    pattern: i0/float64/*exp-overflow*/*/output
    outcomes: [wrong]
    reason: >-
      Overflows with exp(x), although the result fits: i0(711.912) is inf, not 2.26e307.
  - {<<: *i0, pattern: i1/float64/*exp-overflow*/*/output}

  - pattern: lgamma/*/*-inf/*/output
    outcomes: [wrong]
    reason: >-
      gammaln(-inf) is -inf, where C's lgamma and math.lgamma, which it is documented to match, give +inf.

  - &scalar-half
    pattern: pow/*float*/broadcast-scalar-half-and-inf/*/output
    outcomes: [wrong]
    reason: >-
      A scalar exponent of 0.5 takes the square root: [-inf] ** 0.5 is NaN, where an array of exponents, C's
      pow and the array API give inf.
  - {<<: *scalar-half, pattern: pow/*float*/worked-root-of-minus-inf/*/output}

  - pattern: einsum/*/invalid-empty-diagonal
    outcomes: [wrong]
    reason: >-
      Takes the diagonal of a 0 by 3 matrix, and returns three numbers from memory that it does not own, where
      a 1 by 3 matrix raises.
