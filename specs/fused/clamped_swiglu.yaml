op: clamped_swiglu
doc: g·sigmoid(alpha·g)·(u + 1), where g is x but at most limit, and u is y clipped to ±limit.
reference: gates.clamped_swiglu
family: elementwise
inputs: [x, y]
attrs:
  alpha: {default: 1.702, values: [1.0]}
  limit: {default: 7.0, values: [1.25]}
dtypes: [floating]
grad: [x, y]
vjp: gates.clamped_swiglu_vjp
hidden: 0
hidden_grad: gates.clamped_swiglu_hidden_grad
cases:
  - name: worked
    inputs: {x: [9, -3, 1], y: [-5, 0, 9]}
    attrs: {alpha: 1.0, limit: 2.0}
    dtypes: [float32, float64]
    outputs: {out: [-1.761594, -0.1422776, 2.193176]}
