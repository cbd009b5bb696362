op: where
doc: x1 where the condition holds, and x2 elsewhere.
reference: elementwise.where
family: elementwise
inputs: {condition: {dtype: bool}, x1: {}, x2: {}}
dtypes: [all]
grad: [x1, x2]
vjp: elementwise.where_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {condition: [true, false], x1: [1, nan], x2: [inf, 4]}
    dtypes: [float32, float64]
    outputs: {out: [1, 4]}
