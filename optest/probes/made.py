"""What a spec's `generate`, `draw` or scenario makes, as inputs in the dtype under test."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from optest.errors import Fault, unknown
from optest.model import Function, keywords
from optest.probes import draw
from optest.probes.sweep import Attrs, Sweep
from optest.values import Value

Made = Mapping[str, Any]


def made_by(
    sweep: Sweep, function: Function, rng: np.random.Generator, size: object, attrs: Attrs
) -> tuple[Made, Made]:
    """By name. For a complex dtype, a second draw gives the imaginary parts."""
    names = [port.name for port in sweep.op.inputs]

    def call() -> Made:
        made = function(rng, size, **keywords(function, attrs, sweep.dtype.name))
        if isinstance(made, Mapping):
            for key in made.keys() - {*names, *(() if function is sweep.op.generate else attrs)}:
                raise Fault(f"it returned an {unknown('input', key, names)}")
            return made
        several = isinstance(made, tuple) or (isinstance(made, list) and len(names) > 1)
        made = list(made) if several else [made]
        return dict(zip(names, [*made, *[None] * (len(names) - len(made))], strict=True))

    first = call()
    return first, call() if sweep.dtype.kind == "complex" else first


def as_inputs(sweep: Sweep, made: Made, imaginary: Made) -> dict[str, Value]:
    inputs: dict[str, Value] = {}
    for port in (port for port in sweep.op.inputs if port.name in made):
        value, other = made[port.name], imaginary[port.name]
        arrays, others = (value, other) if port.list else ([value], [other])
        converted = []
        for array, second in zip(map(np.asarray, arrays), others, strict=False) if value is not None else ():
            if imaginary is not made and port.dtype is None and np.isrealobj(array):
                array = array + 1j * np.resize(second, array.shape)
            converted.append(draw.converted(array, draw.port_dtype(port, sweep.dtype)))
        inputs[port.name] = None if value is None else converted if port.list else converted[0]
    return inputs
