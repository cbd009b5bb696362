op: multiply
doc: The product of each pair of elements. Integers wrap, and bools combine by and.
reference: elementwise.multiply
family: elementwise
inputs: [x1, x2]
dtypes: [all]
grad: [x1, x2]
vjp: elementwise.multiply_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [1.5, -2, 0], x2: [4, 0.25, inf]}
    dtypes: [float32, float64]
    outputs: {out: [6, -0.5, nan]}
  - name: worked-complex
    inputs: {x1: [1+2j], x2: [3-1j]}
    dtypes: [complex]
    outputs: {out: [5+5j]}
