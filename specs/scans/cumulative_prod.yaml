op: cumulative_prod
doc: Running products. Integers widen to 64 bits, unless `dtype` says otherwise.
reference: scans.cumulative_prod
family: along_axis
inputs: [x]
outputs: {out: {dtype_attr: dtype}}
attrs:
  axis: null
  dtype: null
  include_initial: false
multiplies: true
dtypes: [integer, floating, complex]
grad: [x]
vjp: scans.cumulative_prod_vjp
hidden: 0
cases:
  - name: worked
    inputs: {x: [2, 0, 3]}
    dtypes: [float32, float64]
    outputs: {out: [2, 0, 0]}
  - name: widens
    inputs: {x: [100, 100]}
    dtypes: [int8, uint8]
    outputs: {out: [100, 10000]}
  - name: as-float64
    inputs: {x: {shape: [6, 17]}}
    attrs: {axis: 1, dtype: float64}
    dtypes: [float32]
