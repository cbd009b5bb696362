# Defects of NumPy 2.4.6 and SciPy 1.17.1 on the CPU.
format: 1
issues:
  - pattern: expm1/complex64/*exp-overflow/*/output
    outcomes: [wrong]
    reason: >-
      Overflows although the result fits: at 88.989+0.7954j it gives inf+infj, not 3.108e38+3.171e38j.
