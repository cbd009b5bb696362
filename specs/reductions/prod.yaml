op: prod
doc: The product over axes. Integers and bools widen to 64 bits, unless `dtype` says otherwise.
reference: reductions.prod
family: reduction
inputs: [x]
outputs: {out: {dtype_attr: dtype}}
attrs: {axis: null, keepdims: false, dtype: null}
multiplies: true
dtypes: [all]
grad: [x]
vjp: reductions.prod_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 9]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [6, 180]}
  - name: widens
    inputs: {x: [65536, 65536]}
    dtypes: [int32]
    outputs: {out: 4294967296}
  - name: as-float64
    inputs: {x: {shape: [6, 17]}}
    attrs: {dtype: float64}
    dtypes: [float32]
