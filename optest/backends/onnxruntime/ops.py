"""ONNX's operators, under the catalog's names."""

from optest.backends.onnxruntime import (
    attention,
    elementwise,
    fourier,
    indexing,
    layers,
    quantisation,
    reductions,
)
from optest.backends.onnxruntime.table import backend

__all__ = [
    "attention",
    "backend",
    "elementwise",
    "fourier",
    "indexing",
    "layers",
    "quantisation",
    "reductions",
]
