"""The calls that a PyTorch program makes, as specs."""
