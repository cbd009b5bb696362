op: diag_embed
doc: Matrices with the last axis on a diagonal.
reference: rearranging.diag_embed
family: rearrange
inputs: [x]
view: false
attrs:
  offset: {default: 0, values: [1, -2]}
dtypes: [all]
grad: [x]
vjp: rearranging.diag_embed_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2]}
    attrs: {offset: 1}
    dtypes: [float32, float64]
    outputs: {out: [[0, 1, 0], [0, 0, 2], [0, 0, 0]]}
