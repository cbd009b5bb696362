op: i1e
doc: i1(x)·exp(-abs(x)).
reference: special.i1e
family: elementwise
inputs: [x]
dtypes: [floating]
grad: [x]
vjp: special.i1e_vjp
hidden_grad: 1
hidden: special.i1e_hidden
cases:
  - name: worked
    inputs: {x: [0, 1, -300]}
    dtypes: [float32, float64]
    outputs: {out: [0, 0.2079104, -0.02300412]}
