"""What the spy logged, as records."""

import json
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from optest import dtypes
from optest.dtypes import Array
from optest.model import Shape


@dataclass(frozen=True)
class Tensor:
    shape: Shape
    dtype: str
    strides: Shape | None = None
    """None where it is contiguous."""
    offset: int = 0
    grad: bool = False
    low: float = 0
    high: float = 0
    mean: float = 0
    deviation: float = 0
    mixed: tuple[tuple[float, float], ...] = ()
    """Zeros, masks and what is not finite, each with its share. The four figures above are of the rest."""
    at_ends: tuple[float, float] = (1, 1)
    """The shares of `low` and of `high`."""
    file: str | None = None
    """Its elements' bytes, if they were kept."""
    array: Array | None = None
    """In place of a file, where a rule has made it from kept ones."""

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def kept(self) -> bool:
        return self.file is not None or self.array is not None

    def values(self) -> Array:
        if self.file is None:
            assert self.array is not None
            return self.array
        return np.fromfile(self.file, dtypes.DTYPES[self.dtype].numpy).reshape(self.shape)

    def derived(self, shape: Shape, making: Callable[[Array], Array]) -> "Tensor":
        """A contiguous one with like values, which are made from these if they were kept."""
        array = np.ascontiguousarray(making(self.values())) if self.kept else None
        return replace(self, shape=shape, strides=None, offset=0, file=None, array=array)

    def with_batch(self, rank: int) -> "Tensor":
        """With a first axis of 1, if it has fewer axes than that."""
        if self.ndim >= rank:
            return self
        return replace(self, shape=(1, *self.shape), strides=self.strides and (self.size, *self.strides))


@dataclass(frozen=True)
class Call:
    name: str
    args: tuple[Any, ...] = ()
    keywords: Mapping[str, Any] = field(default_factory=dict)
    place: str = ""
    problem: str | None = None
    """Why no spec can state its arguments."""
    parts: tuple["Call", ...] | None = None
    """The calls that a composite op made."""
    outputs: Any = None


def calls_in(scratch: Path) -> list[Call]:
    """Those of all processes. If none ran a backward pass, no input needed a gradient."""
    lines = list(_lines(scratch))
    differentiated = any("backward" in line for line in lines)
    raised = {line["raised"] for line in lines if "raised" in line}
    returned = {line["returned"]: line["outputs"] for line in lines if "returned" in line}
    by_parent: dict[str | None, dict[str, Any]] = {}
    for line in (line for line in lines if "id" in line and line["id"] not in raised):
        by_parent.setdefault(line["within"], {}).setdefault(line["id"], line)

    def call(line: dict[str, Any]) -> Call:
        problems = [line["problem"]] if "problem" in line else []
        args, values, outputs = _decoded(
            [line["args"], list(line["keywords"].values()), returned.get(line["id"])],
            differentiated,
            problems,
        )
        keywords = dict(zip(line["keywords"], values, strict=True))
        parts = tuple(map(call, by_parent.get(line["id"], {}).values())) if line["has_parts"] else None
        return Call(line["name"], args, keywords, line["place"], next(iter(problems), None), parts, outputs)

    return [call(line) for line in by_parent.get(None, {}).values()]


def _lines(scratch: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(scratch.glob("*.calls"), key=lambda path: int(path.stem)):
        # A process that was killed may have left half a line.
        yield from map(json.loads, path.read_text("utf-8").split("\n")[:-1])


def _decoded(value: Any, differentiated: bool, problems: list[str]) -> Any:
    if isinstance(value, list):
        return tuple(_decoded(item, differentiated, problems) for item in value)
    if not isinstance(value, dict):
        return value
    if "complex" in value:
        return complex(*value["complex"])
    if "odd" in value or value["dtype"] not in dtypes.DTYPES:
        problems.append(f"specs have no {value.get('odd') or value['dtype']} tensors")
        return None
    fields = {key: _decoded(item, differentiated, problems) for key, item in value.items()}
    return replace(Tensor(**fields), grad=value["grad"] and differentiated)
