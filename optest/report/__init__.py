"""Results to the terminal and to JSON Lines."""
