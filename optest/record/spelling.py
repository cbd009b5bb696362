"""Cases as the text of a spec, laid out as a person would write them."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from optest.catalog.typed_text import scalar
from optest.record.cases import Recorded, Unchecked

_MOST_SHAPES_IN_A_NAME = 3


def spec_text(cases: Sequence[Recorded]) -> str:
    lines = [f"extends: {cases[0].op.name}", "cases:"]
    for case, name in zip(cases, _names(cases), strict=True):
        data = case.as_data(name)
        origin = " at ".join(filter(None, [case.call.name, " ".join(case.call.place.split())]))
        lines.append(f"  - name: {_flow(data.pop('name'))}  # {origin}")
        for key, value in data.items():
            lines += (
                ["    inputs:", *_input_lines(value)] if key == "inputs" else [f"    {key}: {_flow(value)}"]
            )
    return "\n".join(lines) + "\n"


def unchecked_text(calls: Sequence[Unchecked]) -> str:
    lines = [
        "# What the specs beside this file do not check. `optest run` names these too.",
        "unchecked_calls:",
    ]
    for one in calls:
        fields = {"call": one.call, "lacking": one.lacking, "why": one.why, "at": one.at}
        lines.append(f"  - {_flow({key: value for key, value in fields.items() if value})}")
    return "\n".join(lines) + "\n"


def _input_lines(inputs: Mapping[str, Any]) -> Iterator[str]:
    for name, value in inputs.items():
        if isinstance(value, list):
            yield f"      {name}:"
            yield from (f"        - {_flow(item)}" for item in value)
        else:
            yield f"      {name}: {_flow(value)}"


def _names(cases: Sequence[Recorded]) -> Iterator[str]:
    """By their shapes, as in `2x16x64-192x64`, with a count from the second of a name on."""
    seen: Counter[str] = Counter()
    for case in cases:
        shapes = [tensor.shape for tensor in case.tensors()] or [case.attrs.get("shape", ())]
        words = ("x".join(map(str, shape)) or "scalar" for shape in shapes[:_MOST_SHAPES_IN_A_NAME])
        name = "-".join(words) if case.inputs or "shape" in case.attrs else "call"
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name}-no{seen[name]}"


def _flow(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{key}: {_flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str):
        bare = re.fullmatch(r"\w[\w.-]*", value, re.ASCII) and scalar(value) == value
        return value if bare else json.dumps(value, ensure_ascii=False)
    return json.dumps(value) if value is None or isinstance(value, bool) else repr(value).strip("()")
