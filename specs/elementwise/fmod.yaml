op: fmod
doc: What trunc_divide leaves, with the sign of the dividend.
reference: division.fmod
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating]
grad: [x1, x2]
vjp: division.fmod_vjp
accuracy: exact
hidden: 0
hidden_grad: division.remainder_hidden_grad
cases:
  - name: worked
    inputs: {x1: [7, -7, 7], x2: [3, 3, -3]}
    dtypes: [int32, float32]
    outputs: {out: [1, -1, 1]}
