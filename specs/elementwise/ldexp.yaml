op: ldexp
doc: x times 2 to the power of an integer.
reference: elementwise.ldexp
family: elementwise
inputs: {x: {}, exponent: {dtype: int32}}
dtypes: [floating]
grad: [x]
vjp: elementwise.ldexp_vjp
accuracy: rounded
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1.5, 0, -3], exponent: [3, 3, -2]}
    dtypes: [float32, float64]
    outputs: {out: [12, 0, -0.75]}
  - name: magnitude-far-exponent
    inputs: {x: [1e-30, 1e30, 0], exponent: [160, -160, 200]}
    dtypes: [float32, bfloat16]
  - name: magnitude-far-exponent-half
    inputs: {x: [0.001, 1000, 0], exponent: [20, -20, 20]}
    dtypes: [float16]
  - name: magnitude-far-exponent-double
    inputs: {x: [1e-300, 1e300, 0], exponent: [1500, -1500, 2000]}
    dtypes: [float64]
