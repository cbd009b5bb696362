op: unpack_bits
doc: The codes in each byte, along the last axis. `little` takes the lowest first.
reference: quantised_layouts.unpack_bits
inputs: {packed: {shape: [rows, columns]}}
dims: {rows: {usual: 3, optional: true}, columns: 19}
draw: quantisers.any_bytes
attrs:
  bits: {default: 1, values: [2, 4]}
  bit_order: {default: little, values: [big]}
dtypes: [uint8]
accuracy: exact
cases:
  - name: worked
    inputs: {packed: [241, 2]}
    attrs: {bits: 4}
    outputs: {out: [1, 15, 2, 0]}
