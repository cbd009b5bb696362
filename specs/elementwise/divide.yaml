op: divide
doc: The quotient of each pair of elements.
reference: elementwise.divide
family: elementwise
inputs: [x1, x2]
dtypes: [floating, complex]
grad: [x1, x2]
vjp: elementwise.divide_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x1: [1, -3, 1, 0], x2: [3, 4, 0, 0]}
    dtypes: [float32, float64]
    outputs: {out: [0.333333, -0.75, inf, nan]}
  - name: worked-complex
    inputs: {x1: [5+5j], x2: [3-1j]}
    dtypes: [complex]
    outputs: {out: [1+2j]}
