op: cumulative_sum
doc: Running sums. Integers widen to 64 bits, unless `dtype` says otherwise.
reference: scans.cumulative_sum
family: along_axis
inputs: [x]
outputs: {out: {dtype_attr: dtype}}
attrs:
  axis: null
  dtype: null
  include_initial: false
dtypes: [integer, floating, complex]
grad: [x]
vjp: scans.cumulative_sum_vjp
hidden: scans.cumulative_sum_hidden
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 2, 4]}
    attrs: {include_initial: true}
    dtypes: [float32, float64]
    outputs: {out: [0, 1, 3, 7]}
  - name: widens
    inputs: {x: [100, 100]}
    dtypes: [int8, uint8]
    outputs: {out: [100, 200]}
  - name: as-float64
    inputs: {x: {shape: [6, 17]}}
    attrs: {axis: 1, dtype: float64}
    dtypes: [float32]
