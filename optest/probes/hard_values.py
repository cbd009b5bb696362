"""The values at which kernels go wrong, per dtype, in named groups."""

import math

import numpy as np

from optest.dtypes import Array, DType
from optest.model import Trait

_INF, _NAN = math.inf, math.nan
_TRAITS = {
    **dict.fromkeys(
        ("ties", "special-values-nan", "special-values-nan-negative", "special-values-nan-one-sign"),
        Trait.SPECIAL | Trait.ORDER,
    ),
    **dict.fromkeys(
        (
            "special-values-zero",
            "special-values-one",
            "magnitude-saturating",
            "magnitude-exp-overflow",
            "magnitude-wide-gap",
        ),
        Trait.SPECIAL | Trait.BEND,
    ),
    **dict.fromkeys(
        (
            "magnitude-largest",
            "magnitude-smallest",
            "magnitude-subnormal",
            "integer-edge",
            "integer-edge-exact",
            "integer-edge-factor",
        ),
        Trait.EXTREME,
    ),
}


def traits_of(group: str, dtype: DType) -> Trait:
    """Of a group of values here, or of a pattern for rows."""
    # The root of the largest float16 is only 256.
    if group in ("magnitude-root-of-largest", "magnitude-root-of-smallest") and dtype.name != "float16":
        return Trait.EXTREME
    return _TRAITS.get(group, Trait.SPECIAL) if dtype.kind != "bool" else Trait.NONE


def special(domain: tuple[float, float] | None) -> dict[str, list[float]]:
    groups = {"nan": [_NAN], "inf": [_INF, -_INF], "zero": [0.0, -0.0], "one": [1.0, -1.0]}
    edges = [(edge, side) for edge, side in zip(domain or (), (-1, 1), strict=False) if math.isfinite(edge)]
    if edges:
        groups["domain-edge"] = [edge - side * gap for edge, side in edges for gap in (0, 2**-3, 2**-6)]
        groups["outside-domain"] = [edge + side * gap for edge, side in edges for gap in (2**-6, 1, 100)]
    return groups


def magnitudes(dtype: DType) -> dict[str, list[float]]:
    """Positive values. Those of float16 include where its float32 arithmetic gives out."""
    log_largest, root_largest, root_tiny = math.log(dtype.largest), dtype.largest**0.5, dtype.tiny**0.5
    # At 1.003, exp has just overflowed and cosh has not.
    overflow = [log_largest * share for share in (0.49, 0.51, 0.98, 1.003, 1.13)]
    groups = {
        "saturating": [4.3, 5.7, 9.1, 13.9, 19.3, 37.7],
        "exp-overflow": [*overflow, *([87.0, 101.0] if dtype.name == "float16" else [])],
        "large": [130.0, 1.1e3, 1.3e4, 1.7e7, 3.1e9],
        "root-of-largest": [root_largest * share for share in (1.1, 3, 17)],
        "largest": [dtype.largest * share for share in (1, 0.75, 0.4)],
        "small": [1.3e-2, 1.1e-3, 1.7e-4, 1.3e-6, 1.1e-9],
        "root-of-smallest": [root_tiny * share for share in (0.9, 0.26, 0.06)],
        "smallest": [dtype.tiny * share for share in (1, 1.5, 9)],
    }
    normal = {name: [v for v in group if dtype.tiny <= v <= dtype.largest] for name, group in groups.items()}
    return normal | {"subnormal": [dtype.tiny * share for share in (0.75, 0.25, dtype.eps)]}


def integer_edges(dtype: DType) -> Array:
    lowest, largest, width = int(dtype.lowest), int(dtype.largest), 8 * dtype.numpy.itemsize
    small = [-1, 0, 1, 2, 3, 6, -7, width - 1, width, width + 1]
    # The last three are where a square overflows, and where float32 and float64 stop counting.
    large = [lowest, lowest + 1, largest, largest - 1, math.isqrt(largest) + 1, 2**24 + 1, 2**53 + 1]
    return np.array(sorted({v for v in small + large if lowest <= v <= largest}), dtype.numpy)


def accumulating_range(dtype: DType) -> float:
    """Ordinary values times this, or over it, stay just inside what an accumulating kernel must handle."""
    return 2.0**9 if dtype.name == "float16" else 2.0**28
