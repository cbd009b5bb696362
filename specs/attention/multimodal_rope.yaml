op: multimodal_rope
doc: >-
  rotary_embedding with three sets of angles, for time, height and width.
  The pairs are cut into three `sections` of these sizes, and each takes its angles from its own set.
reference: rotary.multimodal_rope
family: indexing
inputs:
  x: {shape: [batch, heads, positions, 2*pairs]}
  cos: {shape: [3, batch, positions, pairs], domain: [-1, 1]}
  sin: {shape: [3, batch, positions, pairs], domain: [-1, 1]}
dims: {batch: 2, heads: {usual: 2, max: 128}, positions: 4, pairs: {usual: 6, min: 1, max: 256}}
draw: rotary.three_sections
attrs:
  sections: {required: true, values: [[1, 2, 3]]}
  interleaved: false
dtypes: [floating]
grad: [x]
vjp: rotary.multimodal_rope_vjp
reduction_length: 2
hidden: 0
hidden_grad: 0
cases:
  # Time turns by nothing, height by a quarter and width by a half.
  - name: worked
    inputs:
      x: [[[[1, 2, 3, 4, 5, 6]]]]
      cos: [[[[1, 1, 1]]], [[[0, 0, 0]]], [[[-1, -1, -1]]]]
      sin: [[[[0, 0, 0]]], [[[1, 1, 1]]], [[[0, 0, 0]]]]
    attrs: {sections: [1, 1, 1]}
    outputs: {out: [[[[1, -5, -3, 4, 2, -6]]]]}
  - name: ordinary-model
    inputs: {x: {shape: [1, 2, 3, 128]}, cos: {shape: [3, 1, 3, 64]}, sin: {shape: [3, 1, 3, 64]}}
    attrs: {sections: [16, 24, 24]}
  - name: ordinary-other-sections
    inputs: {x: {shape: [2, 2, 3, 12]}, cos: {shape: [3, 2, 3, 6]}, sin: {shape: [3, 2, 3, 6]}}
    attrs: {sections: [3, 1, 2]}
