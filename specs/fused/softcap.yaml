op: softcap
doc: cap·tanh(x / cap).
reference: gates.softcap
family: elementwise
inputs: [x]
attrs:
  cap: {required: true, values: [1.5, 30.0]}
dtypes: [floating]
grad: [x]
vjp: gates.softcap_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-inf, 0, 2]}
    attrs: {cap: 2.0}
    dtypes: [float32, float64]
    outputs: {out: [-2, 0, 1.523188]}
