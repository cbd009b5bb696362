"""ONNX's operators, under the catalog's names."""

from optest.backends.onnxruntime import elementwise, fourier, fused, indexing, layers, reductions
from optest.backends.onnxruntime.table import backend

__all__ = ["backend", "elementwise", "fourier", "fused", "indexing", "layers", "reductions"]
