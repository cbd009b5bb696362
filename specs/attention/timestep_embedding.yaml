op: timestep_embedding
doc: >-
  For each timestep, the cosines and then the sines of its products with max_period^(-i/n), for each i below n = width // 2.
  An odd `width` ends in a zero.
reference: rotary.timestep_embedding
family: indexing
inputs:
  timesteps: {shape: [count]}
dims: {count: {usual: 5, max: 4097}}
scenarios:
  diffusion-steps: rotary.diffusion_steps
attrs:
  width: {required: true, values: [8, 7, 320]}
  max_period: {default: 10000.0, values: [100.0]}
dtypes: [floating]
reduction_length: 1
hidden: rotary.timestep_hidden
cases:
  # The frequencies are 1 and 0.01.
  - name: worked
    inputs: {timesteps: [0, 1]}
    attrs: {width: 5}
    dtypes: [float32, float64]
    outputs: {out: [[1, 1, 0, 0, 0], [0.5403023, 0.99995, 0.841471, 0.009999833, 0]]}
  - {name: magnitude-diffusion-steps, scenario: diffusion-steps, attrs: {width: 320}}
