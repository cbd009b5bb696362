op: cumulative_min
doc: The smallest element so far, or NaN once there has been one.
reference: scans.cumulative_min
family: along_axis
inputs: [x]
attrs:
  axis: -1
dtypes: [integer, floating]
grad: [x]
vjp: scans.cumulative_min_vjp
accuracy: exact
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {x: [3, 1, 2, nan, 0]}
    dtypes: [float32, float64]
    outputs: {out: [3, 1, 1, nan, nan]}
