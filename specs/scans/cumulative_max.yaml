op: cumulative_max
doc: The largest element so far, or NaN once there has been one.
reference: scans.cumulative_max
family: along_axis
inputs: [x]
attrs:
  axis: -1
dtypes: [integer, floating]
grad: [x]
vjp: scans.cumulative_max_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [1, 3, 2, nan, 5]}
    dtypes: [float32, float64]
    outputs: {out: [1, 3, 3, nan, nan]}
