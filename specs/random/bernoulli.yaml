op: bernoulli
doc: For each probability, 1 with that chance and otherwise 0, in the same dtype.
reference: distributions.bernoulli
cdf: distributions.bernoulli_cdf
family: elementwise
inputs:
  probs: {domain: [0, 1]}
scenarios:
  fair: distributions.fair_coins
  rare: distributions.rare_ones
  certain: distributions.certain_outcomes
dtypes: [floating]
cases:
  - name: worked
    inputs: {probs: [0, 1, 0.5, 0.5]}
    dtypes: [float32]
    outputs: {out: [0, 1, 1, 0]}
