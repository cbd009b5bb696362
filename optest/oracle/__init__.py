"""A case to what is expected of it: outputs, derivatives, and the scales that bound their errors."""
