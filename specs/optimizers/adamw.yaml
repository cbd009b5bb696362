op: adamw
doc: >-
  The moments move towards grad and grad², and param·(1 - lr·weight_decay) moves by -lr·m / (√v + eps), where m and v are
  the new moments over 1 - beta**step.
reference: optimizers.adamw
family: indexing
inputs:
  param: {shape: [rows, columns]}
  grad: {shape: [rows, columns]}
  exp_avg: {shape: [rows, columns]}
  exp_avg_sq: {shape: [rows, columns], domain: [0, inf]}
outputs: {new_param: {updates: param}, new_exp_avg: {updates: exp_avg}, new_exp_avg_sq: {updates: exp_avg_sq}}
dims: {rows: {usual: 3, optional: true}, columns: 5}
scenarios: {first-step: optimizers.first_step, faint: optimizers.faint_gradients}
attrs:  # The usual values make each term large enough to show in a half type.
  step: {required: true, values: [3, 1, 100000]}  # This step's number, from 1.
  lr: {required: true, values: [0.5, 0.001]}
  beta1: {default: 0.9, usual: 0.75, values: [0.9]}
  beta2: {default: 0.999, usual: 0.875, values: [0.999]}
  eps: {default: 1e-8, usual: 0.0009765625, values: [1e-8, 0.25]}
  weight_decay: {default: 0.01, usual: 0.25, values: [0.0]}
dtypes: [floating]
reduction_length: 1
hidden: optimizers.adamw_hidden
cases:
  - name: worked  # Corrected, m is 2 / 0.75 and v is 7 / 0.4375 = 16.
    inputs: {param: [8], grad: [4], exp_avg: [0], exp_avg_sq: [4]}
    attrs: {step: 2, lr: 0.75, beta1: 0.5, beta2: 0.75, eps: 4.0, weight_decay: 0.5}
    outputs: {new_param: [4.75], new_exp_avg: [2], new_exp_avg_sq: [7]}
  - name: ordinary-defaults
    dims: {rows: 3, columns: 17}
    attrs: {lr: 0.125}
    sweep: {step: [1, 1000]}
  - name: zero-dim
    inputs: {param: 1.5, grad: -0.75, exp_avg: 0.25, exp_avg_sq: 0.5}
    attrs: {step: 20, lr: 0.125}
