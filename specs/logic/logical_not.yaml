op: logical_not
doc: True where x is false.
reference: logic.logical_not
family: elementwise
inputs: [x]
dtypes: [bool]
accuracy: exact
cases:
  - name: worked
    inputs: {x: [true, false]}
    dtypes: [bool]
    outputs: {out: [false, true]}
