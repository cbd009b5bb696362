op: split
doc: An axis cut into that many equal parts, or into parts of those lengths.
reference: rearranging.split
family: rearrange
inputs: [x]
dims: {channels: 4}
outputs: {out: {list: true}}
attrs:
  sections: {required: true, values: [2, [1, 3], 1]}
  axis: {default: 0, usual: 1, values: [0, -1]}
dtypes: [all]
grad: [x]
vjp: rearranging.split_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 3, 4]}
    attrs: {sections: [1, 3]}
    dtypes: [float32, float64]
    outputs: {out: [[1], [2, 3, 4]]}
  - name: empty-part
    inputs: {x: {shape: [3, 4]}}
    attrs: {sections: [1, 0, 3], axis: 1}
  - name: invalid-lengths
    inputs: {x: {shape: [3, 4]}}
    attrs: {sections: [1, 4], axis: 1}
    raises: true
