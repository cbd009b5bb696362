op: standard_gamma
doc: For each alpha, a draw from the gamma distribution with that shape and a scale of 1.
reference: distributions.standard_gamma
cdf: distributions.standard_gamma_cdf
family: elementwise
inputs:
  alpha: {domain: [0.25, 1024]}
scenarios: {large: distributions.large_alphas, small: distributions.small_alphas}
dtypes: [floating]
cases:
  - name: worked
    inputs: {alpha: [0.5, 1, 20]}
    dtypes: [float32]
    outputs: {out: [0.04, 1.3, 18.5]}
