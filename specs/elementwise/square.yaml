op: square
doc: Each element times itself. Integers wrap.
reference: elementwise.square
family: elementwise
inputs: [x]
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.square_vjp
accuracy: elementwise  # no standard asks for a correctly rounded square, and some compute a power
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [-1.5, 0, 3]}
    dtypes: [float32, float64]
    outputs: {out: [2.25, 0, 9]}
  - name: worked-complex
    inputs: {x: [1+2j]}
    dtypes: [complex]
    outputs: {out: [-3+4j]}
