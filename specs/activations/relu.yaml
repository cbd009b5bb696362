op: relu
doc: The larger of x and 0. NaN stays NaN.
reference: activations.relu
family: elementwise
inputs: [x]
dtypes: [floating, signed]
grad: [x]
vjp: activations.relu_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2, 0, 3]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0, 3]}
  - name: worked-nan
    inputs: {x: [nan]}
    dtypes: [float32, float64]
    outputs: {out: [nan]}
