op: top_k_mask
doc: Each row's top_k largest logits, with -inf for the others. Any that tie with the last may be kept.
reference: tokens.top_k_mask
property: tokens.is_top_k_mask
inputs:
  logits: {shape: [rows, vocabulary]}
dims: {rows: 6, vocabulary: {usual: 11, min: 1}}
scenarios: {tied-logits: tokens.tied_logits, few-finite-logits: tokens.few_finite_logits}
attrs:
  top_k: {required: true, values: [3, 1, 50]}
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {logits: [[1, -2, 5, 3]]}
    attrs: {top_k: 2}
    dtypes: [float32]
    outputs: {out: [[-inf, -inf, 5, 3]]}
