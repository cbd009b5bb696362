"""ONNX's operators, under the catalog's names."""

from optest.backends.onnxruntime import distributions, elementwise, fourier, indexing, layers, reductions
from optest.backends.onnxruntime.table import backend

__all__ = ["backend", "distributions", "elementwise", "fourier", "indexing", "layers", "reductions"]
