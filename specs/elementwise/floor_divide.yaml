op: floor_divide
doc: The quotient, rounded down.
reference: division.floor_divide
family: elementwise
inputs: [x1, x2]
dtypes: [integer, floating]
accuracy: elementwise
hidden: 0
variants: {flushes_subnormals: division.floor_divide_flushing}
cases:
  - name: worked
    inputs: {x1: [7, -7, 7], x2: [2, 2, -2]}
    dtypes: [int32, float32]
    outputs: {out: [3, -4, -4]}
