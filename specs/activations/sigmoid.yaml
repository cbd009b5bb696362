op: sigmoid
doc: The logistic function, 1 / (1 + exp(-x)).
reference: activations.sigmoid
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
accuracy: conditioned
hidden: 0
hidden_grad: 1  # the usual y·(1 - y) cancels against 1
cases:
  - name: worked
    inputs: {x: [-inf, 0, 2, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.5, 0.880797, 1]}
