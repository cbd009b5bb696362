"""Tools for those who write adapters, specs and known issues."""
