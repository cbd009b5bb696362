"""Calls as files, for a backend that is not Python or not here, and verdicts on the files that it writes."""
