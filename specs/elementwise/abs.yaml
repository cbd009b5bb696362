op: abs
doc: The magnitude. That of the lowest signed integer wraps to itself.
reference: elementwise.abs
family: elementwise
inputs: [x]
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.abs_vjp
accuracy: elementwise
variants: {nan_hides_infinity: elementwise.abs_unless_nan}
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-2.5, 0, 3, -inf]}
    dtypes: [float32, float64]
    outputs: {out: [2.5, 0, 3, inf]}
  - name: worked-complex
    inputs: {x: [3-4j]}
    dtypes: [complex]
    outputs: {out: [5]}
  - name: worked-complex-inf
    inputs: {x: [inf+nanj, -2-infj]}
    dtypes: [complex]
    outputs: {out: [inf, inf]}
