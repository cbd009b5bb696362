op: sgd
doc: >-
  With g = grad + weight_decay·param, the velocity becomes momentum·velocity + (1 - dampening)·g, and param moves by -lr times
  that. Without a velocity it moves by -lr·g.
reference: optimizers.sgd
family: indexing
inputs:
  param: {shape: [rows, columns]}
  grad: {shape: [rows, columns]}
  velocity: {shape: [rows, columns], optional: true}
outputs: {new_param: {updates: param}, new_velocity: {updates: velocity, optional: true}}
dims: {rows: {usual: 3, optional: true}, columns: 5}
attrs:
  lr: {required: true, values: [0.5, 0.001]}
  momentum: {default: 0.9, usual: 0.75, values: [0.9]}
  dampening: {default: 0.0, values: [0.25]}
  weight_decay: {default: 0.0, values: [0.125]}
  nesterov: false  # param moves by -lr·(g + momentum·velocity), with the new velocity.
dtypes: [floating]
reduction_length: 1
hidden: optimizers.sgd_hidden
cases:
  - name: worked
    inputs: {param: [8], grad: [1], velocity: [2]}
    attrs: {lr: 0.5, momentum: 0.5, weight_decay: 0.25, nesterov: true}
    outputs: {new_param: [5.5], new_velocity: [4]}
  - name: zero-dim
    inputs: {param: 1.5, grad: -0.75, velocity: 0.25}
    attrs: {lr: 0.125}
