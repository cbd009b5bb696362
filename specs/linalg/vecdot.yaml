op: vecdot
doc: The sum along an axis of conj(x1)·x2.
reference: linalg.vecdot
family: reduction
inputs: [x1, x2]
attrs:
  axis: -1
dtypes: [integer, floating, complex]
grad: [x1, x2]
vjp: linalg.vecdot_vjp
hidden: 0
hidden_grad: 0
variants: {widens_like_sum: linalg.widened_vecdot}
cases:
  - name: worked
    inputs: {x1: [[1, 2], [3, 4]], x2: [5, -6]}
    dtypes: [float32, float64]
    outputs: {out: [-7, -9]}
  - name: worked-complex
    inputs: {x1: [1j], x2: [1j]}
    dtypes: [complex]
    outputs: {out: 1}
  - name: invalid-lengths
    inputs: {x1: {shape: [3, 4]}, x2: {shape: [3, 5]}}
    raises: true
