op: nextafter
doc: The next number of the dtype after x1, towards x2.
reference: elementwise.nextafter
family: elementwise
inputs: [x1, x2]
dtypes: [floating]
accuracy: exact
cases:
  - name: worked
    inputs: {x1: [1, 1, 2], x2: [2, 0, 2]}
    dtypes: [float16]
    outputs: {out: [1.0009765625, 0.99951171875, 2]}
