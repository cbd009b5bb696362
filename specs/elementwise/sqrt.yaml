op: sqrt
doc: The principal square root.
reference: elementwise.sqrt
family: elementwise
inputs: {x: {domain: [0, inf]}}
dtypes: [floating, complex]
grad: [x]
vjp: elementwise.sqrt_vjp
accuracy: elementwise
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [0, 2, 9, -1, inf]}
    dtypes: [float32, float64]
    outputs: {out: [0, 1.414214, 3, nan, inf]}
  - name: worked-complex
    inputs: {x: [-3+4j]}
    dtypes: [complex]
    outputs: {out: [1+2j]}
  - name: worked-complex-zero
    inputs: {x: [-4+0j, -4-0j]}
    dtypes: [complex]
    outputs: {out: [2j, -2j]}
