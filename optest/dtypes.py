"""The dtype table, rounding, ULPs and bfloat16 bits."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from typing import Any

import numpy as np
import numpy.typing as npt

from optest.errors import unknown

Array = npt.NDArray[Any]
_EXPONENT_BITS = np.uint64(0x7FF << 52)


@dataclass(frozen=True)
class DType:
    """A complex dtype has the limits of its parts. An exact one has only `lowest` and `largest`."""

    name: str
    kind: str
    lowest: float
    largest: float
    eps: float = 0.0
    tiny: float = 0.0
    """The smallest normal number."""
    quantised: bool = False
    """It stores values in 8 bits or fewer, and nothing computes in it."""
    overflow: float = np.inf
    """What a plain cast makes of a number beyond its range."""

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        # Importing ml_dtypes can take longer than all the rest of a short run.
        return np.dtype(getattr(import_module("ml_dtypes"), self.name) if self.extra else self.name)

    @property
    def extra(self) -> bool:
        """NumPy has it only from ml_dtypes."""
        return self.quantised or self.name == "bfloat16"

    @property
    def four_bit(self) -> bool:
        return self.name in ("float4_e2m1fn", "int4", "uint4")

    @property
    def scale_only(self) -> bool:
        """Its numbers are all powers of two, with no sign and no zero."""
        return self.lowest > 0

    @property
    def inexact(self) -> bool:
        return self.kind in ("floating", "complex")

    @property
    def integer(self) -> bool:
        return self.kind in ("signed", "unsigned")

    @property
    def half(self) -> bool:
        return self.name in ("float16", "bfloat16")

    @property
    def double(self) -> bool:
        return self.name in ("float64", "complex128")

    @property
    def real(self) -> "DType":
        return self if self.kind != "complex" else DTYPES["float64" if self.double else "float32"]

    @property
    def complex(self) -> "DType":
        return DTYPES["complex128" if self.double else "complex64"]

    @property
    def accumulator(self) -> "DType":
        """What a sound kernel computes in."""
        return DTYPES["float64" if self.double else "float32"]

    def cast(self, values: Any) -> Array:
        with np.errstate(all="ignore"):
            array = np.asarray(values)
            # ml_dtypes lacks casts between some of its own types.
            array = widen(array) if self.extra and array.dtype.type.__module__ == "ml_dtypes" else array
            return array.astype(self.numpy, order="C")

    def every_value(self) -> Array:
        """One for each pattern of bits, in a dtype of 16 bits or fewer."""
        size = self.numpy.itemsize
        return np.arange(16 if self.four_bit else 256**size, dtype=f"u{size}").view(self.numpy)

    def ulp(self, values: Array) -> Array:
        """The spacing of this dtype's numbers at each value."""
        # In place, as fresh memory is most of the cost for a large array.
        spacing = np.asarray(np.abs(values), float)
        np.fmin(np.fmax(spacing, self.tiny, out=spacing), self.largest, out=spacing)
        # Without its fraction bits, a normal number is the power of two below it.
        spacing.view(np.uint64)[...] &= _EXPONENT_BITS
        spacing *= self.eps
        return spacing


def _integer(name: str) -> DType:
    limits = np.iinfo(name)
    return DType(name, "signed" if limits.min else "unsigned", limits.min, limits.max)


def _inexact(name: str, kind: str, fraction_bits: int, top_exponent: int) -> DType:
    eps = 2.0**-fraction_bits
    largest = (2 - eps) * 2.0**top_exponent
    return DType(name, kind, -largest, largest, eps, 2.0 ** (1 - top_exponent))


def _small_float(
    name: str, fraction_bits: int, largest: float, least_exponent: int, overflow: float
) -> DType:
    return DType(
        name, "floating", -largest, largest, 2.0**-fraction_bits, 2.0**least_exponent, True, overflow
    )


DTYPES: dict[str, DType] = {
    dtype.name: dtype
    for dtype in (
        DType("bool", "bool", 0, 1),
        *(_integer(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)),
        _inexact("float16", "floating", 10, 15),
        _inexact("bfloat16", "floating", 7, 127),
        _inexact("float32", "floating", 23, 127),
        _inexact("float64", "floating", 52, 1023),
        _inexact("complex64", "complex", 23, 127),
        _inexact("complex128", "complex", 52, 1023),
        _small_float("float8_e4m3fn", 3, 448, -6, np.nan),
        _small_float("float8_e5m2", 2, 57344, -14, np.inf),
        _small_float("float8_e4m3fnuz", 3, 240, -7, np.nan),
        _small_float("float8_e5m2fnuz", 2, 57344, -15, np.nan),
        _small_float("float4_e2m1fn", 1, 6, 0, 6),
        DType("float8_e8m0fnu", "floating", 2.0**-127, 2.0**127, 1, 2.0**-127, True, np.nan),
        DType("int4", "signed", -8, 7, quantised=True),
        DType("uint4", "unsigned", 0, 15, quantised=True),
    )
}
_WIDE = {"floating": np.float64, "complex": np.complex128}
_WIDE_INTEGERS: dict[str, Any] = {"int4": np.int8, "uint4": np.uint8}
QUANTISED = tuple(name for name, dtype in DTYPES.items() if dtype.quantised)


def _of_kinds(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, dtype in DTYPES.items() if dtype.kind in kinds and not dtype.quantised)


GROUPS = {
    "floating": _of_kinds("floating"),
    "complex": _of_kinds("complex"),
    "integer": _of_kinds("signed", "unsigned"),
    "signed": _of_kinds("signed"),
    "unsigned": _of_kinds("unsigned"),
    "all": _of_kinds("bool", "signed", "unsigned", "floating", "complex"),
    # E8M0 holds scales, and no op computes on it.
    "float8": ("float8_e4m3fn", "float8_e5m2", "float8_e4m3fnuz", "float8_e5m2fnuz"),
}
ALIASES = {
    "fp16": "float16",
    "bf16": "bfloat16",
    "fp32": "float32",
    "fp64": "float64",
    "half": "float16",
    "double": "float64",
}


def named(word: Any) -> DType:
    """The dtype for a name, a common alias or a NumPy type. Raises ValueError with near names."""
    try:
        name = word.strip().lower() if isinstance(word, str) else np.dtype(word).name
    except TypeError:
        name = str(word)
    # As in np.float32.
    name = name.rpartition(".")[2]
    name = ALIASES.get(name, name)
    if name not in DTYPES:
        raise ValueError(unknown("dtype", word, [*DTYPES, *GROUPS]))
    return DTYPES[name]


def expand(words: Iterable[Any] | str) -> tuple[str, ...]:
    """Names and groups to names, in the order given."""
    names: list[str] = []
    for word in [words] if isinstance(words, str) else words:
        names += (isinstance(word, str) and GROUPS.get(word.lower())) or [named(word).name]
    return tuple(dict.fromkeys(names))


def of(array: Array) -> DType:
    return _named_once(array.dtype)


_named_once = cache(named)


def widen(array: Array) -> Array:
    """A copy in float64 or complex128. Integers and bools stay as they are, but have at least a byte."""
    own = of(array)
    with np.errstate(invalid="ignore"):
        return array.astype(_WIDE.get(own.kind) or _WIDE_INTEGERS.get(own.name, array.dtype))


def flush(wide: Array, dtype: DType) -> Array:
    """A copy of widened values in which the subnormals of `dtype` are zeros of the same sign."""
    flushed = np.array(wide)
    if dtype.inexact and not dtype.quantised:
        for part in (flushed.real, flushed.imag) if np.iscomplexobj(flushed) else (flushed,):
            part[np.abs(part) < dtype.tiny] *= 0
    return flushed


def rms(values: Array) -> float:
    """Of the finite values, without overflow."""
    plain = abs(np.vdot(values, values)) if values.dtype in (np.float64, np.complex128) else 0
    if 1e-200 < plain < 1e200:
        return float(np.sqrt(plain / values.size))
    magnitudes = np.abs(values[np.isfinite(values)])
    peak = magnitudes.max(initial=0)
    return float(peak * np.sqrt(np.mean((magnitudes / peak) ** 2))) if peak else 0.0


def hermitian_part(matrices: Array) -> Array:
    return np.asarray(matrices / 2 + matrices.conj().mT / 2, matrices.dtype)


def power_of_two_below(values: Array) -> Array:
    return np.asarray(np.ldexp(0.5, np.frexp(values)[1]))


def convert_float_to_uint16(values: npt.ArrayLike) -> Array:
    """The bits of `values` as bfloat16. It truncates, as Paddle's function of this name does."""
    single = np.asarray(values, dtype=np.float32)
    # A NaN whose payload lies in the low bits would otherwise become an infinity.
    single = np.where(np.isnan(single), np.float32("nan"), single)
    return np.asarray(single.view(np.uint32) >> 16).astype(np.uint16)


def convert_uint16_to_float(bits: npt.ArrayLike) -> Array:
    """The float32 values of bfloat16 bits."""
    return np.asarray(np.asarray(bits, dtype=np.uint16).view(DTYPES["bfloat16"].numpy), np.float32)
