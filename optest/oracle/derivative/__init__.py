"""Derivatives of a truth, by finite differences or by a VJP that they certify."""
