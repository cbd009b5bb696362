op: sinh
doc: The hyperbolic sine.
reference: elementwise.sinh
family: elementwise
inputs: [x]
alternatives: {overflows_with_exp: elementwise.sinh_from_exp}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.sinh_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1, 0, 89]}
    dtypes: [float32, float64]
    outputs: {out: [-1.175201, 0, 2.244806e+38]}
