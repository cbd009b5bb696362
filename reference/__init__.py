"""The mathematics of the catalog's ops. Floating inputs arrive as float64 or complex128.

A function raises on invalid input, and masks the elements for which no result is defined.
"""
