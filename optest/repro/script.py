"""The evidence of one failing check, as a script that needs no optest."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from optest import dtypes
from optest.backends.base import Backend
from optest.backends.binding import Binding
from optest.backends.storage import LAZY_ELEMENTS
from optest.errors import BadInput
from optest.model import Call
from optest.repro.expectations import expectations_of, joint_of
from optest.repro.kernels import framework_of, kernel_source
from optest.repro.literals import source_of
from optest.runner.pipeline import Evidence
from optest.values import leaves, owners

_OF_THE_HARNESS = ("overrun", "registration", "nondeterminism", "batch")
_PACKAGE = Path(__file__).parent.parent


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PACKAGE),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"source": source_of, "printable": _printable}
    return environment


def _printable(line: str) -> str:
    return "".join(filter(str.isprintable, line))


def script_for(evidence: Evidence, backend: Backend, target: str, timeout: float) -> str:
    result, call, declaration = evidence.result, evidence.conclusion.call, backend._declaration()
    assert call is not None
    lengths = [one.view.length(one.array.shape) for one in call.arguments(call.feeds[0]) if one.view]
    if (
        result.symptom in _OF_THE_HARNESS
        or call.watched
        or call.stretched
        or max(lengths, default=0) > LAZY_ELEMENTS
    ):
        raise BadInput(
            f"{result.id} shows only under optest's own watch, so no script can do without it.\n"
            f"{result.message}"
        )
    if evidence.terms[0].op.cdf and result.outcome in ("wrong", "imprecise"):
        if result.check not in ("raises", "infer"):
            raise BadInput(
                f"{result.id} is a verdict on a random draw, so no fixed result can stand in a script. "
                f"The rerun command shows it again.\n{result.message}"
            )
    binding, framework = Binding(backend, call), framework_of(backend)
    compares = result.outcome in ("wrong", "imprecise") and bool(evidence.conclusion.expected)
    feeds = [
        {
            "inputs": list(map(source_of, feed.inputs)),
            "buffers": list(map(source_of, feed.buffers)),
            "cotangents": list(map(source_of, feed.cotangents or ())),
            "directions": list(map(source_of, feed.directions)),
            "expected": list(map(_spelt, expectations_of(evidence, number))) if compares else [],
        }
        for number, feed in enumerate(call.feeds)
    ]
    routes = list(dict.fromkeys(run.route for run in evidence.conclusion.observed.runs))
    route = result.route
    summary = f"{result.id} on {declaration.title}: {result.outcome}\n\n" + "\n".join(
        [result.message, *result.diagnosis]
    )
    return (
        templates()
        .get_template("repro/script.py.jinja")
        .render(
            summary=list(map(_printable, summary.splitlines())),
            result=result,
            call=call,
            views={
                at: (one.view.strides, one.view.start(one.array.shape), one.view.length(one.array.shape))
                for at, one in enumerate(call.arguments(call.feeds[0]))
                if one.view
            },
            feeds=feeds,
            unpacks="unpacked(" in str(feeds),
            driver=f"backends/{framework}/repro.py.jinja" if framework else "repro/driver.py.jinja",
            own_methods=framework is None and type(backend) is not Backend,
            attrs=getattr(binding.kernel, "keywords", {}),
            vjp_attrs=getattr(binding.vjp, "keywords", None),
            passed=", ".join(_passed(binding)),
            vjp_order=_vjp_order(call),
            wrt=list(binding.wrt),
            dimensions=_dimensions(call),
            packed=declaration.ops[call.op].packed
            and any(
                t and dtypes.DTYPES.get(t.dtypes[0], dtypes.DTYPES["bool"]).four_bit
                for e in evidence.conclusion.expected
                for t in e.targets
            ),
            bits=backend.bfloat16 == "uint16" and call.dtype != "uint16",
            device=backend.device,
            timeout=timeout,
            graph_number=routes.index(route) if route in routes else 0,
            route=route,
            joint=_spelt(joint_of(evidence)),
            has_property=compares and evidence.terms[0].op.property is not None,
            **kernel_source(binding, target),
        )
    )


def _passed(binding: Binding) -> list[str]:
    by_position = "*inputs" + f"[:{binding.positional}]" * (binding.positional < len(binding.inputs))
    return [by_position, *(f"{name}=inputs[{at}]" for name, at in binding.by_name.items())]


def _vjp_order(call: Call) -> list[int]:
    """Where each wanted gradient lies among the flat ones that a VJP returns."""
    positions = owners(call.feeds[0].inputs)
    returned = [
        leaf
        for p in call.differentiable or call.wrt
        for leaf in [at for at, own in enumerate(positions) if own == p] or [-1]
    ]
    return [
        returned.index(leaf)
        for leaf, position in enumerate(positions)
        if position in call.wrt and leaf in returned
    ]


def _dimensions(call: Call) -> list[tuple[int | str, ...]]:
    first, last = (
        leaves([*feed.inputs, *feed.buffers, *(feed.cotangents or ())])
        for feed in (call.feeds[0], call.feeds[-1])
    )
    return [
        tuple(n if n == m else f"n{n}_{m}" for n, m in zip(a.shape, b.shape, strict=True))
        for a, b in zip(first, last, strict=True)
    ]


def _spelt(fields: dict[str, Any] | None) -> dict[str, str] | None:
    return fields and {key: source_of(value) for key, value in fields.items()}
