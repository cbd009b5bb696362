op: poisson
doc: For each rate, a count from the Poisson distribution with that mean, in the same dtype.
reference: distributions.poisson
cdf: distributions.poisson_cdf
family: elementwise
inputs:
  rate: {domain: [0, 64]}
scenarios: {large: distributions.large_rates, small: distributions.small_rates}
dtypes: [floating]
cases:
  - name: worked
    inputs: {rate: [0, 0.5, 30]}
    dtypes: [float32]
    outputs: {out: [0, 1, 27]}
