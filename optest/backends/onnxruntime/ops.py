"""ONNX's operators, under the catalog's names."""

from optest.backends.onnxruntime import (
    cells,
    creation,
    elementwise,
    fourier,
    indexing,
    layers,
    reductions,
    sequences,
    vision,
)
from optest.backends.onnxruntime.table import backend

__all__ = [
    "backend",
    "cells",
    "creation",
    "elementwise",
    "fourier",
    "indexing",
    "layers",
    "reductions",
    "sequences",
    "vision",
]
