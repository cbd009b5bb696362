op: glu
doc: The first half of an axis, times the sigmoid of the second.
reference: activations.glu
family: layer
generate: activations.glu_inputs
inputs:
  x: {shape: [batch, rows, 2*half]}
dims: {batch: {usual: 2, extra: true}, rows: 4, half: 3}
attrs:
  axis: {default: -1, values: [0]}
dtypes: [floating]
grad: [x]
vjp: activations.glu_vjp
reduction_length: 1
hidden: 0
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [2, 4, 0, 1]}
    dtypes: [float32, float64]
    outputs: {out: [1, 2.924234]}
  - name: invalid-odd
    inputs: {x: {shape: [3, 5]}}
    raises: true
  - name: rank-4
    inputs: {x: {shape: [2, 4, 3, 5]}}
    attrs: {axis: 1}
