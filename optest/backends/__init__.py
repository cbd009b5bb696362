"""The adapter interface, and one folder per framework."""
