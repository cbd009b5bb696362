"""Exact VJPs. Each takes the cotangent first, and differentiates `Re Σ conj(cotangent)·output`.

At a kink or a tie one gives any subgradient, as differences decide what is right there.
"""
