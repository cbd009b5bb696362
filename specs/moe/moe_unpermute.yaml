op: moe_unpermute
doc: For each token, the weighted sum of the rows at its places, which name each row once.
reference: moe.moe_unpermute
family: layer
inputs:
  rows: {shape: [tokens*slots, hidden]}
  places: {shape: [tokens, slots], dtype: index}
  weights: {shape: [tokens, slots], optional: true, domain: [0.125, 1]}
dims: {tokens: 4, hidden: 5, slots: {usual: 3, min: 1, max: 17}}
draw: moe.shuffled_places
dtypes: [floating]
grad: [rows, weights]
vjp: moe.moe_unpermute_vjp
reduction_length: moe.slots_of_a_token
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {rows: [[1], [2], [4], [8]], places: [[3, 0], [1, 2]], weights: [[0.5, 0.25], [1, 2]]}
    dtypes: [float32, float64]
    outputs: {out: [[4.25], [10]]}
