op: sigmoid
doc: The logistic function, 1 / (1 + exp(-x)).
reference: activations.sigmoid
family: elementwise
inputs: [x]
dtypes: [floating, complex]
grad: [x]
vjp: activations.sigmoid_vjp
accuracy: conditioned
hidden: 0
hidden_grad: 1  # the usual y·(1 - y) cancels against 1
cases:
  - name: worked
    inputs: {x: [-inf, 0, 2, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.5, 0.880797, 1]}
  - name: worked-complex-tails  # exp(-x) overflows in the first, where the result is all but 0
    inputs: {x: [-800+1j, 800+1j, 1j]}
    dtypes: [complex]
    outputs: {out: [0, 1, 0.5+0.2731512j]}
