op: dropout
doc: In training, each element is zero with probability p, and is otherwise divided by 1 - p.
reference: distributions.dropout
cdf: distributions.dropout_cdf
replay: true
family: elementwise
inputs: [x]
scenarios: {after-a-relu: distributions.after_a_relu}
attrs:
  p: {default: 0.5, values: [0.1, 0.9, 0.002, 0.0, 1.0]}
  training: true
dtypes: [floating]
grad: [x]
vjp: distributions.dropout_vjp
view: true
hidden: distributions.dropout_hidden
hidden_grad: distributions.dropout_hidden_grad
cases:
  - name: worked
    inputs: {x: [1, 2, -3, 4]}
    attrs: {p: 0.75}
    dtypes: [float32]
    outputs: {out: [4, 0, -12, 0]}
