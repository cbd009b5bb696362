op: ctc_loss
doc: >-
  Minus the log-probability, under the softmax of the logits, of all paths that give the target once repeats are merged
  and blanks dropped. It is infinite if there is none.
reference: alignment.ctc_loss
family: layer
inputs:
  logits: {shape: [steps, batch, classes]}
  targets: {shape: [batch, labels], dtype: index}
  input_lengths: {shape: [batch], dtype: index}
  target_lengths: {shape: [batch], dtype: index}
dims: {steps: {usual: 6, min: 1, max: 513}, batch: {usual: 2, min: 1}, classes: {usual: 5, min: 2}, labels: {usual: 3, max: 260}}
draw: alignment.ragged
scenarios: {one-label: alignment.one_label, no-labels: alignment.no_labels, impossible: alignment.too_few_steps}
attrs:
  blank: {default: 0, values: [1]}
  reduction: {default: mean, usual: none, values: [mean, sum]}  # The mean is of each loss over its target's length.
  zero_infinity: false  # An infinite loss and its gradient become zero.
dtypes: [float32, float64]
grad: [logits]
vjp: alignment.ctc_loss_vjp
reduction_length: alignment.path_terms
hidden: alignment.ctc_hidden
hidden_grad: alignment.ctc_hidden_grad
cases:
  - name: worked  # Three of the four equally likely paths give the label.
    inputs: {logits: [[[0, 0]], [[3, 3]]], targets: [[1]], input_lengths: [2], target_lengths: [1]}
    outputs: {out: 0.2876821}
  - name: worked-repeat  # One of eight, as a blank must part the two.
    inputs: {logits: [[[0, 0]], [[0, 0]], [[0, 0]]], targets: [[1, 1]], input_lengths: [3], target_lengths: [2]}
    outputs: {out: 1.039721}
  - name: no-path
    inputs: {logits: {shape: [2, 2, 3]}, targets: [[1, 1], [1, 2]], input_lengths: [2, 2], target_lengths: [2, 2]}
    attrs: {reduction: none}
    sweep: {zero_infinity: [false, true]}
