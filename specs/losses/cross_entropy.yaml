op: cross_entropy
doc: >-
  nll_loss of log_softmax, with a share of each label spread over all classes. Logits first become softcap·tanh(x / softcap),
  and each counted sample adds z_loss·logsumexp², which no class weight enters.
reference: losses.cross_entropy
family: layer
generate: losses.class_inputs
inputs:
  x: {shape: [rows, classes]}
  target: {shape: [rows], dtype: index, below: classes}
  weight: {shape: [classes], optional: true, domain: [0.5, 2]}
scenarios: {ignored: losses.ignored_labels}
attrs:
  reduction: {default: mean, usual: none, values: [mean, sum]}
  ignore_index: {default: -100, values: [0]}
  label_smoothing: {default: 0.0, values: [0.25]}
  softcap: {default: null, values: [1.5]}
  z_loss: {default: 0.0, values: [0.125]}
opt_in: [softcap, z_loss]
dtypes: [floating]
grad: [x]
vjp: losses.cross_entropy_vjp
hidden: losses.cross_entropy_hidden
hidden_grad: losses.cross_entropy_hidden_grad
cases:
  - name: worked
    inputs: {x: [[1, 2, 3], [0, -200, 0]], target: [0, 1]}
    attrs: {reduction: none}
    dtypes: [float32, float64]
    outputs: {out: [2.407606, 200.6931]}
  - name: worked-capped
    inputs: {x: [[100, -100], [0, 0]], target: [1, 0]}
    attrs: {reduction: none, softcap: 1.0, z_loss: 0.5}
    dtypes: [float32, float64]
    outputs: {out: [2.761911, 0.9333737]}
  - name: rank-4
    inputs: {x: {shape: [2, 3, 2, 4]}, target: {shape: [2, 2, 4], integers: [0, 2]}}
  - name: ordinary-smoothed
    inputs: {x: {shape: [3, 4]}, target: [2, 1, 0]}
    attrs: {label_smoothing: 0.25, reduction: mean}
  - name: worked-ignored
    inputs: {x: [[0, 0], [0, 0]], target: [1, -100]}
    attrs: {reduction: mean}
    dtypes: [float32, float64]
    outputs: {out: 0.6931472}
