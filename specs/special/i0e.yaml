op: i0e
doc: i0(x)·exp(-abs(x)).
reference: special.i0e
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.i0e_vjp
hidden_grad: 1
hidden: special.i0e_hidden
cases:
  - name: worked
    inputs: {x: [0, 1, -300]}
    dtypes: [float32, float64]
    outputs: {out: [1, 0.4657596, 0.02304256]}
