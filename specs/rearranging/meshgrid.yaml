op: meshgrid
doc: Each vector repeated over the grid of them all. `xy` swaps the first two axes.
reference: rearranging.meshgrid
family: indexing
generate: rearranging.meshgrid_inputs
inputs: {arrays: {list: true}}
dims: {rows: 3, columns: 5}
draw: rearranging.vectors
view: true
outputs: {out: {list: true}}
attrs:
  indexing: {default: xy, values: [ij]}
dtypes: [integer, floating, complex]
grad: [arrays]
vjp: rearranging.meshgrid_vjp
accuracy: exact
reduction_length: 1
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {arrays: [[1, 2], [3, 4, 5]]}
    dtypes: [float32, float64]
    outputs: {out: [[[1, 2], [1, 2], [1, 2]], [[3, 3], [4, 4], [5, 5]]]}
  - name: rank-1
    inputs: {arrays: [{shape: [4]}]}
