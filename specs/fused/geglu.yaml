op: geglu
doc: gelu(x)·y.
reference: gates.geglu
family: elementwise
inputs: [x, y]
attrs:
  approximate: {default: none, values: [none, tanh]}
dtypes: [floating]
grad: [x, y]
vjp: gates.geglu_vjp
hidden: gates.geglu_hidden
hidden_grad: gates.geglu_hidden_grad
cases:
  - name: worked
    inputs: {x: [-1, 0, 2], y: [2, 5, -1]}
    dtypes: [float32, float64]
    outputs: {out: [-0.3173105, 0, -1.9545]}
  - name: worked-tanh
    inputs: {x: [-1, 0, 2], y: [2, 5, -1]}
    attrs: {approximate: tanh}
    dtypes: [float32, float64]
    outputs: {out: [-0.317616, 0, -1.954598]}
