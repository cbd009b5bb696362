"""The formats that a sound kernel rounds to, and what a test's author allows beyond them."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from numbers import Integral

import numpy as np

from optest.dtypes import ALIASES, DTYPES, Array, DType, expand
from optest.errors import unknown
from optest.model.op import Op, Tolerance

# One rounding of the accumulator. In 64 bits the reference errs too.
_SINGLE_ROUNDING, _DOUBLE_ROUNDING = 2.0**-23, 2.0**-51
_SINGLE_BITS, _DOUBLE_BITS = 23, 52


@dataclass(frozen=True)
class Format:
    """One that a kernel computes in. No array need have it."""

    name: str | int
    eps: float
    tiny: float
    largest: float
    truncates: bool = False
    """Its sums may. The adders of the standard formats round to nearest."""

    @classmethod
    def parse(cls, given: object) -> "Format":
        """From a name or a number of fraction bits."""
        word = given.strip().lower() if isinstance(given, str) else given
        if isinstance(word, str) and word.isdecimal():
            word = int(word)
        if isinstance(word, Integral | float):
            if isinstance(word, bool) or word not in range(1, _DOUBLE_BITS + 1):
                raise ValueError(f"a number of fraction bits is a whole number from 1 to 52, not {given!r}")
            return cls.of_bits(int(word))
        # As in np.float16 and torch.float16.
        name = str(getattr(word, "__name__", word)).rpartition(".")[2]
        if ALIASES.get(name, name) not in _FORMATS:
            raise ValueError(unknown("format", given, _FORMATS))
        return _FORMATS[ALIASES.get(name, name)]

    @classmethod
    def of_bits(cls, bits: int) -> "Format":
        wide, eps = DTYPES["float32" if bits <= _SINGLE_BITS else "float64"], 2.0**-bits
        return cls(bits, eps, wide.tiny, wide.largest / (2 - wide.eps) * (2 - eps), truncates=True)

    @property
    def spacing(self) -> float:
        """Of its subnormal numbers."""
        return self.eps * self.tiny

    def growth(self, terms: float) -> float:
        """In roundings, the error of a sum of terms of both signs. Truncations follow the sum's own sign."""
        return max(math.sqrt(terms), terms / 2 * self.truncates)

    def rounded(self, values: Array) -> Array:
        return self._cut(values, np.rint, np.inf)

    def truncated(self, values: Array) -> Array:
        return self._cut(values, np.trunc, self.largest)

    def _cut(self, values: Array, whole: Callable[[Array], Array], overflow: float) -> Array:
        if np.iscomplexobj(values):
            both = self._cut(values.real, whole, overflow).astype(complex)
            both.imag = self._cut(values.imag, whole, overflow)
            return both
        with np.errstate(all="ignore"):
            ulp = np.ldexp(self.eps / 2, np.frexp(np.fmax(np.abs(values), self.tiny))[1])
            cut = whole(values / ulp) * ulp
        return np.where(np.isfinite(values) & (np.abs(cut) > self.largest), np.copysign(overflow, cut), cut)


_FORMATS: dict[str, Format] = {
    **{
        name: Format(name, DTYPES[name].eps, DTYPES[name].tiny, DTYPES[name].largest)
        for name in expand(["floating", "float8"])
    },
    "tf32": replace(Format.of_bits(10), name="tf32"),
}


@dataclass(frozen=True)
class Arithmetic:
    """What a kernel declares with `precision=`. What it leaves out is as for any sound kernel."""

    products: Format | None = None
    accumulator: Format | None = None
    intermediates: Format | None = None

    @classmethod
    def parse(cls, given: object) -> "Arithmetic":
        if not isinstance(given, Mapping | None):
            raise ValueError(f'precision is a mapping such as {{"products": "tf32"}}, not {given!r}')
        keys, formats = [field.name for field in fields(cls)], {}
        for key, value in (given or {}).items():
            if key not in keys:
                raise ValueError(f"precision: {unknown('key', key, keys)}")
            try:
                formats[key] = Format.parse(value)
            except ValueError as error:
                raise ValueError(f"precision of {key}: {error}") from None
        return cls(**formats)

    @classmethod
    def from_word(cls, word: str) -> tuple[str, "Arithmetic"]:
        """`[OP:]KEY=VALUE` as the op, or nothing for all, and what it declares."""
        place, equals, value = word.rpartition("=")
        if not equals:
            raise ValueError(f"precision is [OP:]KEY=VALUE, such as products=tf32, not {word!r}")
        op, _, key = place.rpartition(":")
        return op.strip(), cls.parse({key.strip(): value})

    def stated(self) -> dict[str, str | int]:
        return {key: own.name for key, own in vars(self).items() if own}

    def __bool__(self) -> bool:
        return bool(self.formats)

    def __or__(self, other: "Arithmetic") -> "Arithmetic":
        """The other's word holds where both have one."""
        return replace(self, **{key: own for key, own in vars(other).items() if own})

    @property
    def formats(self) -> list[Format]:
        return list(filter(None, vars(self).values()))

    @property
    def eps(self) -> float:
        return max((own.eps for own in self.formats), default=0.0)

    @property
    def spacing(self) -> float:
        return max((own.spacing for own in self.formats), default=0.0)

    def bearing_on(self, op: Op) -> "Arithmetic":
        """Of a whole backend's declaration. TF32 in its matrix unit is no excuse for its exp or its sum."""
        sums = op.family not in ("elementwise", "rearrange")
        multiplies = sums and (op.family not in ("reduction", "along_axis") or len(op.inputs) > 1)
        return Arithmetic(
            self.products if multiplies else None,
            self.accumulator if sums else None,
            self.intermediates if op.accuracy != "rounded" else None,
        )

    def below(self, accumulator: DType) -> "Arithmetic":
        """Without the formats that are as good as what any sound kernel computes in."""
        kept = {
            key: own
            for key, own in vars(self).items()
            if own
            and (
                own.eps > accumulator.eps
                or (own.eps == accumulator.eps and own.truncates and key == "accumulator")
            )
        }
        return Arithmetic(**kept)


UNDECLARED = Arithmetic()


@dataclass(frozen=True)
class Precision:
    """Of one tensor, whatever else is in its case."""

    result: DType
    intermediates: DType
    """The narrowest format that it may have passed through."""
    declared: Arithmetic = UNDECLARED

    @property
    def step(self) -> float:
        """One rounding between two stages. It is 0 where they are as wide as the accumulator."""
        declared = self.declared.intermediates
        return max(self.intermediates.eps * self.intermediates.half, declared.eps if declared else 0)

    @property
    def eps(self) -> float:
        """Of the coarsest format on its way."""
        return max(self.intermediates.eps, self.declared.eps)

    @property
    def coarse(self) -> bool:
        return self.intermediates.half or bool(self.declared)

    @property
    def accumulator(self) -> DType:
        return self.intermediates.accumulator

    @property
    def rounding(self) -> float:
        return _DOUBLE_ROUNDING if self.accumulator.double else _SINGLE_ROUNDING


@dataclass(frozen=True)
class Policy:
    """A case's own allowances."""

    outputs: Tolerance | None = None
    gradients: Tolerance | None = None
    written_gradients: Tolerance | None = None
    """Their loss has another scale than a random cotangent's."""
    intermediates: str | None = None
    """A format that wider tensors may pass through."""
    narrow_truth: bool = False
    """Without a reference, a backend's forward may be differentiated even if it is not float64."""
