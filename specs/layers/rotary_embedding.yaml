op: rotary_embedding
doc: >-
  Each pair of features turned by an angle. A pair is in both halves, or side by side.
  Only the first `rotary_dim` features turn. With `position_ids` [batch, positions], cos and sin are tables whose rows
  they pick. With `theta` there is no cos or sin, and pair i of n turns by its position times theta^(-i/n).
  A scaling of that is (factor, few turns, many turns, original length), which are Llama 3's low and high frequency factors
  or YaRN's slow and fast beta. YaRN also multiplies what turns by 1 + ln(factor) / 10.
reference: rotary.rotary_embedding
family: indexing
generate: rotary.rotary_inputs
inputs:
  x: {shape: [batch, heads, positions, 2*pairs]}
  cos: {shape: [batch, positions, pairs], domain: [-1, 1], optional: true}
  sin: {shape: [batch, positions, pairs], domain: [-1, 1], optional: true}
  position_ids: {dtype: index, optional: true}
dims: {batch: 2, heads: 3, positions: 5, pairs: 2}
draw: rotary.rotary_angles
scenarios:
  position-ids: rotary.with_position_ids
  half-turned: rotary.half_turned
attrs:
  interleaved: false
  rotary_dim: {default: null, values: [4]}
  theta: {default: null, values: [10000.0]}
  llama3_scaling: {default: null, values: [[8.0, 1.0, 4.0, 256]]}
  yarn_scaling: {default: null, values: [[4.0, 1.0, 32.0, 2048]]}
opt_in: [position_ids, rotary_dim, theta, llama3_scaling, yarn_scaling]
dtypes: [floating]
grad: [x]
vjp: rotary.rotary_embedding_vjp
reduction_length: 2
hidden: rotary.rotary_hidden
hidden_grad: rotary.rotary_hidden_grad
cases:
  - name: worked
    inputs: {x: [[[[1, 2, 3, 4]]]], cos: [[[0, 1]]], sin: [[[1, 0]]]}
    dtypes: [float32, float64]
    outputs: {out: [[[[-3, 2, 1, 4]]]]}
  - name: worked-position-ids
    inputs: {x: [[[[1, 2], [3, 4]]]], cos: [[1], [0], [-1]], sin: [[0], [1], [0]], position_ids: [[2, 1]]}
    outputs: {out: [[[[-1, -2], [-4, 3]]]]}
  - name: worked-partial
    inputs: {x: [[[[1, 2, 3, 4]]]], cos: [[[0]]], sin: [[[1]]]}
    attrs: {rotary_dim: 2}
    outputs: {out: [[[[-2, 1, 3, 4]]]]}
  # The frequencies are 1 and 0.01, and both scalings leave the first alone and halve the second.
  - name: worked-llama3
    inputs: {x: [[[[0, 0, 0, 0], [1, 1, 0, 0]]]]}
    attrs: {theta: 10000.0, llama3_scaling: [2.0, 1.0, 4.0, 64]}
    dtypes: [float32, float64]
    outputs: {out: [[[[0, 0, 0, 0], [0.5403023, 0.9999875, 0.841471, 0.004999979]]]]}
  - name: worked-yarn
    inputs: {x: [[[[0, 0, 0, 0], [1, 1, 0, 0]]]]}
    attrs: {theta: 10000.0, yarn_scaling: [2.0, 1.0, 4.0, 64]}
    dtypes: [float32, float64]
    outputs: {out: [[[[0, 0, 0, 0], [0.5777532, 1.069301, 0.8997973, 0.005346551]]]]}
  - name: ordinary-position-ids
    inputs:
      x: {shape: [2, 3, 4, 8]}
      cos: {shape: [9, 4]}
      sin: {shape: [9, 4]}
      position_ids: [[8, 0, 3, 3], [1, 2, 7, 5]]
    sweep: {interleaved: [false, true]}
  - name: long-context
    inputs: {x: {shape: [1, 2, 3, 128]}, position_ids: [[257, 8191, 131071]]}
    attrs: {theta: 500000.0}
    sweep: {llama3_scaling: [null, [8.0, 1.0, 4.0, 8192]]}
  - name: invalid-index-in-position_ids
    inputs: {x: {shape: [1, 1, 2, 4]}, cos: {shape: [3, 2]}, sin: {shape: [3, 2]}, position_ids: [[0, 3]]}
    raises: true
