"""optest and its peers, measured in one run. docs/speed.md has the method."""
