op: sign
doc: -1, 0 or 1, and NaN for NaN. For a complex number, x over its magnitude.
reference: elementwise.sign
family: elementwise
inputs: [x]
dtypes: [integer, floating, complex]
grad: [x]
vjp: elementwise.sign_vjp
accuracy: elementwise
variants: {sign_of_nan_is_zero: elementwise.sign_or_zero, undefined_sign_of_nan: elementwise.sign_of_numbers}
hidden: 0
hidden_grad: 1
cases:
  - name: worked
    inputs: {x: [-2.5, 0, 3, nan]}
    dtypes: [float32, float64]
    outputs: {out: [-1, 0, 1, nan]}
  - name: worked-complex
    inputs: {x: [3-4j, 0]}
    dtypes: [complex]
    outputs: {out: [0.6-0.8j, 0]}
