"""What specs name as `generate`: valid inputs for ops whose shapes or values depend on each other."""
