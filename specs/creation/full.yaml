op: full
doc: An array of this shape that holds one value throughout, rounded to the dtype.
reference: creation.full
inputs: []
outputs: {out: {dtype_attr: dtype}}
attrs:
  shape: {required: true, values: [[3, 5]]}
  fill_value: {required: true, values: [1, 0, 77, -3, 0.1, -inf]}
  dtype: {swept: true}
dims: {batch: {usual: 2, extra: true}, rows: {usual: 3, optional: true}, columns: {usual: 5, optional: true}}
draw: creation.shape_from_dims
dtypes: [all]
accuracy: rounded
cases:
  - name: worked
    attrs: {shape: [2, 1], fill_value: 3}
    dtypes: [floating, integer]
    outputs: {out: [[3], [3]]}
  - name: special-values-nan
    attrs: {shape: [19], fill_value: nan}
    dtypes: [floating]
  - name: magnitude-past-float32
    attrs: {shape: [3]}
    sweep: {fill_value: [1e300, 1e-300]}
    dtypes: [float64]
  - name: complex-fill
    attrs: {shape: [2], fill_value: 1-2j}
    dtypes: [complex]
    outputs: {out: [1-2j, 1-2j]}
  - name: integer-edge-past-float32
    attrs: {shape: [1], fill_value: 16777217}
    dtypes: [int32, int64, float64]
    outputs: {out: [16777217]}
  - name: integer-edge-past-float64
    attrs: {shape: [1], fill_value: 9007199254740993}
    dtypes: [int64]
    outputs: {out: [9007199254740993]}
  - name: invalid-shape
    attrs: {shape: [2, -3], fill_value: 1}
    raises: true
