op: sum
doc: The sum over axes. Integers and bools widen to 64 bits, unless `dtype` says otherwise.
reference: reductions.sum
family: reduction
inputs: [x]
outputs: {out: {dtype_attr: dtype}}
attrs: {axis: null, keepdims: false, dtype: null}
dtypes: [all]
grad: [x]
vjp: reductions.sum_vjp
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [4, 5, 9]]}
    attrs: {axis: 1}
    dtypes: [float32, float64]
    outputs: {out: [6, 18]}
  - name: widens
    inputs: {x: [100, 100]}
    dtypes: [int8, uint8]
    outputs: {out: 200}
  - name: as-float64
    inputs: {x: {shape: [6, 17]}}
    attrs: {dtype: float64}
    dtypes: [float32]
  - name: as-int32
    inputs: {x: [100, 100]}
    attrs: {dtype: int32}
    dtypes: [int8]
    outputs: {out: 200}
  - name: integer-edge-worked
    inputs: {x: [9007199254740992, 1]}
    dtypes: [int64]
    outputs: {out: 9007199254740993}
