"""What specs name as `hidden`, `hidden_grad` and `reduction_length`: how sound kernels err."""
