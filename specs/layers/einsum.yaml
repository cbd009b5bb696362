op: einsum
doc: Products of the operands, summed over the letters that the output leaves out.
reference: linalg.einsum
family: layer
generate: linalg.einsum_inputs
inputs: {operands: {list: true}}
dims: {batch: 2, M: 3, K: 4, N: 5}
draw: linalg.einsum_operands
view: true
attrs:
  equation: {required: true, values: ["ij,jk->ik", "bij,bkj->bki", "...j,j", "iij->ji", "ij,jk,kl->l"]}
dtypes: [floating, complex]
grad: [operands]
vjp: linalg.einsum_vjp
hidden: 0
cases:
  - name: worked
    inputs: {operands: [[[1, 2], [3, 4]]]}
    attrs: {equation: ii}
    dtypes: [float32, float64]
    outputs: {out: 5}
  - name: broadcast
    inputs: {operands: [{shape: [2, 1]}, {shape: [2, 3]}]}
    attrs: {equation: "ij,ij->i"}
  - name: worked-upper-case
    inputs: {operands: [[[1, 2], [3, 4]]]}
    attrs: {equation: aB}
    dtypes: [float32, float64]
    outputs: {out: [[1, 3], [2, 4]]}
  - name: invalid-empty-diagonal
    inputs: {operands: [{shape: [0, 3]}]}
    attrs: {equation: "ii->i"}
    raises: true
  - name: ordinary-summed-diagonal
    inputs: {operands: [{shape: [3, 3, 2]}, {shape: [2, 4]}]}
    attrs: {equation: "iij,jk->k"}
