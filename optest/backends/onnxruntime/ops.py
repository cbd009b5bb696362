"""ONNX's operators, under the catalog's names."""

from optest.backends.onnxruntime import (
    attention,
    cells,
    creation,
    distributions,
    elementwise,
    fourier,
    fused,
    indexing,
    layers,
    quantisation,
    reductions,
    sequences,
    vision,
)
from optest.backends.onnxruntime.table import backend

__all__ = [
    "attention",
    "backend",
    "cells",
    "creation",
    "distributions",
    "elementwise",
    "fourier",
    "fused",
    "indexing",
    "layers",
    "quantisation",
    "reductions",
    "sequences",
    "vision",
]
