op: one_hot
doc: A new last axis that is 1 at each label and 0 elsewhere. Frameworks differ in its dtype.
reference: tensors.one_hot
family: custom
generate: tensors.labels
inputs:
  x: {shape: [rows]}
dims: {rows: 5, classes: {usual: 4, min: 1}}
draw: tensors.labels_and_classes
outputs: {out: {dtype: any}}
attrs:
  num_classes: {required: true, values: [5, 1, 300]}
dtypes: [integer]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [2, 0]}
    attrs: {num_classes: 3}
    dtypes: [int32, int64]
    outputs: {out: [[0, 0, 1], [1, 0, 0]]}
  - name: zero-dim
    inputs: {x: 2}
    attrs: {num_classes: 4}
    outputs: {out: [0, 0, 1, 0]}
  - name: integer-edge-more-classes-than-labels
    inputs: {x: [1, 0, 127]}
    attrs: {num_classes: 300}
  - name: integer-edge-past-int8
    inputs: {x: [128, 0, 255]}
    attrs: {num_classes: 256}
