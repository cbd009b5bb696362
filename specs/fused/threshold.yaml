op: threshold
doc: x where it is above the threshold, and otherwise the value.
reference: gates.threshold
family: elementwise
inputs: [x]
attrs:
  threshold: {default: 1.0, values: [-0.5]}
  value: {default: 0.0, values: [3.0]}
dtypes: [floating]
grad: [x]
vjp: gates.threshold_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 1, 1.5]}
    outputs: {out: [0, 0, 1.5]}
