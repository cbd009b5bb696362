op: embedding_bag
doc: The sum, mean or maximum of the weight's rows at each bag of indices, which starts at its offset. An empty bag is zero.
reference: bags.embedding_bag
family: indexing
inputs:
  indices: {shape: [lookups], dtype: index, below: vocabulary}
  weight: {shape: [vocabulary, hidden]}
  offsets: {shape: [bags], dtype: index}
  scales: {shape: [lookups], optional: true}  # a factor for each row of a sum
dims: {lookups: 9, vocabulary: 5, hidden: 6, bags: 4}
draw: bags.ragged_bags
scenarios: {empty-bags: bags.empty_bags, negative: bags.negative_rows}
attrs:
  mode: {default: sum, values: [mean, max]}
  padding_index: {default: null, values: [0]}  # It is left out of its bag, and out of a mean's count.
dtypes: [floating]
grad: [weight, scales]
vjp: bags.embedding_bag_vjp
reduction_length: bags.most_terms
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {indices: [0, 2, 1], weight: [[1, 2], [3, 4], [5, -8]], offsets: [0, 2, 2]}
    attrs: {mode: mean}
    outputs: {out: [[3, -3], [0, 0], [3, 4]]}
  - name: worked-only-padding
    inputs: {indices: [0, 2, 0], weight: [[1, 2], [3, 4], [5, -8]], offsets: [0, 2]}
    attrs: {padding_index: 0}
    sweep: {mode: [sum, mean, max]}
    outputs: {out: [[5, -8], [0, 0]]}
  - name: long-axis-one-bag
    inputs: {indices: {shape: [4099], integers: [0, 1]}, weight: [[1, 0.5, 0.25], [0.75, 1.5, 1]], offsets: [0]}
    sweep: {mode: [sum, mean]}
