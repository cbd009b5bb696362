"""Dot products that real GPUs computed, judged with and without their declared precision.

    python -m benchmarks.tensor_cores MATLAB-tensor-core/model_validation

The data is that of github.com/north-numerical-computing/MATLAB-tensor-core, which has no licence file.
"""

import argparse
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import optest
from optest.dtypes import Array

Declared = Mapping[str, Any]
_FLOAT8 = ("E4M3", "E5M2")
_THIRTEEN_BITS = ("Ada", "L40S", "H100", "H200")
# Their float8 products were taken with no addend.
_WITHOUT_ADDEND = ("H100", "H200")


@dataclass(frozen=True)
class Recording:
    """`d = Σ a·b + c`, for each row."""

    gpu: str
    inputs: str
    output: str
    a: Array
    b: Array
    c: Array
    d: Array

    @property
    def declared(self) -> Declared:
        if self.output == "fp16":
            return {"accumulator": "float16"}
        if self.inputs in _FLOAT8 and self.gpu in _THIRTEEN_BITS:
            return {"accumulator": 13}
        return {"products": "tf32"} if self.inputs == "tf32" else {}

    def outcome(self, precision: Declared) -> str:
        def dot(a: Array, b: Array, c: Array) -> Array:
            return np.asarray(np.vecdot(a, b) + c)

        try:
            found = optest.check(
                lambda *_: self.d.copy(), dot, self.a, self.b, self.c, precision=precision, strict=True
            )
        except AssertionError:
            return "fails"
        return found["output"]


def _read(path: Path, base: int) -> Array:
    rows = [
        [int(word, base) for word in line.split()] for line in path.read_text().splitlines() if line.strip()
    ]
    return np.array(rows, np.uint32).view(np.float32)


def recordings(folder: Path) -> Iterator[Recording]:
    for path in sorted(folder.glob("*/*/d_*.txt")):
        gpu, inputs, output = path.parts[-3], path.parts[-2], path.stem.rpartition("_")[2]
        a, b = (_read(path.with_name(f"{name}_{gpu}_{inputs}.txt"), 16) for name in "ab")
        c, d = (_read(file, 2).ravel() for file in (path.with_name(f"c_{gpu}_fp32.txt"), path))
        if inputs in _FLOAT8 and gpu in _WITHOUT_ADDEND and output == "fp32":
            c = np.zeros_like(c)
        if output == "fp16":
            a, b, c, d = (x.astype(np.float16) for x in (a, b, c, d))
        yield Recording(gpu, inputs, output, a, b, c, d)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    found = list(recordings(parser.parse_args().folder))
    if not found:
        parser.error("the folder holds no recordings; give the repository's model_validation")
    passed = 0
    for one in found:
        outcome = one.outcome(one.declared)
        passed += one.d.size * (outcome == "pass")
        what = f"{one.gpu:5} {one.inputs:5} to {one.output}, {one.a.shape[1]:2} terms"
        print(f"{what}: undeclared {one.outcome({}):5}  {outcome} with {one.declared}")
    print(f"{passed} of {sum(one.d.size for one in found)} dot products pass, in {len(found)} recordings.")


if __name__ == "__main__":
    main()
