"""The pipeline from a case to its results, and the processes that backends run in."""
