op: hadamard_transform
doc: Each run of `order` elements times Sylvester's Hadamard matrix and `scale`, which by default makes it a rotation.
reference: quantised_layouts.hadamard_transform
inputs: {x: {shape: [rows, blocks*order]}}
dims: {rows: 3, blocks: {usual: 1, max: 130}}
attrs:
  order: {default: 32, values: [2, 128, 1024]}
  scale: {default: null, values: [1.0]}
grad: [x]
vjp: quantised_layouts.hadamard_transform_vjp
hidden: 0
hidden_grad: 0
reduction_length: quantisers.hadamard_length
cases:
  - name: worked
    inputs: {x: [[1, 2, 3, 5]]}
    attrs: {order: 4}
    outputs: {out: [[5.5, -1.5, -2.5, 0.5]]}
