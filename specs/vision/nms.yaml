op: nms
doc: >-
  The indices of the boxes (x1, y1, x2, y2) that are kept, by falling score. A box is dropped if its intersection over
  union with one kept before it is above the threshold.
reference: vision.nms
family: indexing
inputs:
  boxes: {shape: [candidates, 4]}
  scores: {shape: [candidates]}
outputs: {out: {dtype: index}}
dims: {candidates: {usual: 12, max: 1025}}
draw: vision.clustered_boxes
scenarios: {chain: vision.chained_boxes, separate: vision.separate_boxes}
attrs:
  iou_threshold: {required: true, values: [0.5, 0.25, 0.0, 1.0]}
dtypes: [float32, float64]
accuracy: exact
property: vision.is_a_suppression
cases:
  - name: worked
    inputs: {boxes: [[2, 0, 6, 4], [0, 0, 4, 4], [1, 0, 5, 4]], scores: [1, 3, 2]}
    attrs: {iou_threshold: 0.5}
    outputs: {out: [1, 0]}
  - name: worked-at-threshold
    inputs: {boxes: [[0, 0, 2, 2], [0, 0, 2, 1]], scores: [2, 1]}
    attrs: {iou_threshold: 0.5}
    outputs: {out: [0, 1]}
  - name: worked-no-area
    inputs: {boxes: [[0, 0, 2, 2], [1, 1, 1, 1], [1, 1, 1, 1]], scores: [3, 2, 1]}
    attrs: {iou_threshold: 0.25}
    outputs: {out: [0, 1, 2]}
