op: pack_bits
doc: Codes of a few bits, packed into bytes along the last axis and padded with zeros. `little` puts the first lowest.
reference: quantised_layouts.pack_bits
inputs: {codes: {shape: [rows, columns]}}
dims: {rows: {usual: 3, optional: true}, columns: 19}
draw: quantisers.small_codes
attrs:
  bits: {default: 1, values: [2, 4]}
  bit_order: {default: little, values: [big]}
dtypes: [uint8]
accuracy: exact
cases:
  - name: worked
    inputs: {codes: [1, 15, 2]}
    attrs: {bits: 4}
    outputs: {out: [241, 2]}
