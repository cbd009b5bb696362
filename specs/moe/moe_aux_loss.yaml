op: moe_aux_loss
doc: >-
  The number of experts times the sum, over experts, of the share of tokens that pick one times its mean probability.
  An even load gives the number of slots.
reference: routing.moe_aux_loss
family: layer
inputs:
  probabilities: {shape: [tokens, experts]}
  ids: {shape: [tokens, slots], dtype: index}
dims: {tokens: {usual: 6, min: 1}, experts: {usual: 9, min: 1, max: 1025}, slots: {usual: 2, min: 1, max: 9}}
draw: routing.routed
scenarios:
  same-experts: routing.same_experts
  idle-experts: routing.idle_experts
dtypes: [floating]
grad: [probabilities]
vjp: routing.moe_aux_loss_vjp
reduction_length: routing.aux_loss_length
hidden: 0
hidden_grad: 0
cases:
  - name: worked
    inputs: {probabilities: [[0.5, 0.25, 0.25], [0.75, 0, 0.25]], ids: [[0, 1], [0, 2]]}
    dtypes: [float32, float64]
    outputs: {out: 2.4375}
