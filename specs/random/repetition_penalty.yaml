op: repetition_penalty
doc: The logit of each token that its row has seen, divided by the penalty if positive and multiplied if negative, once however often it was seen.
reference: tokens.repetition_penalty
inputs:
  logits: {shape: [rows, vocabulary]}
  tokens: {shape: [rows, seen], dtype: index, below: vocabulary}
dims: {rows: 3, vocabulary: {usual: 11, min: 1}, seen: 7}
attrs:
  penalty: {required: true, values: [1.3, 0.5, 1.0]}
dtypes: [floating]
reduction_length: 1
hidden: 0
cases:
  - name: worked
    inputs: {logits: [[4, -3, 1, 6]], tokens: [[1, 0, 1]]}
    attrs: {penalty: 2.0}
    dtypes: [float32]
    outputs: {out: [[2, -6, 1, 6]]}
