"""What specs name as `generate`, `draw` or a scenario: inputs whose shapes or values depend on each other."""
