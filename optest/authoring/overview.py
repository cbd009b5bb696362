"""The catalog in words: its ops, their signatures and cases, and what a backend covers."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from optest import dtypes
from optest.model import Declaration, Dim, Op, Port
from optest.probes import cases_of
from optest.probes.crossing import recipes_of
from optest.probes.samples import sample_cases
from optest.probes.sweep import Sweep
from optest.report.summary import as_keywords
from optest.runner.adapter_checks import usage
from optest.runner.plan import dtypes_with_cases

_WIDTH = 110


def table_of(ops: Sequence[Op], backends: Sequence[Declaration]) -> str:
    table = Table("op", "dtypes", "gradient", box=None, pad_edge=False)
    for backend in backends:
        table.add_column(Text(backend.title))
    for op in ops:
        cells = [
            signature(op),
            grouped_dtypes(op.dtypes),
            ", ".join(op.grad) or "-",
            *(_coverage(op, b) for b in backends),
        ]
        table.add_row(*map(Text, cells))
    text = io.StringIO()
    Console(file=text, width=1000, color_system=None).print(table)
    counts = [
        f"{b.title} has {sum(op.name in b.ops for op in ops)} of these {len(ops)} ops." for b in backends
    ]
    return "\n".join(
        [*(line.rstrip() for line in text.getvalue().splitlines()), "", *(counts or [f"{len(ops)} ops."])]
    )


def signature(op: Op) -> str:
    attrs = [name if attr.required else f"{name}={attr.default!r}" for name, attr in op.attrs.items()]
    return f"{op.name}({', '.join([*(port.name for port in op.inputs), *(['*', *attrs] if attrs else [])])})"


def description_of(op: Op, dtype: str, backends: Sequence[Declaration]) -> Iterator[str]:
    yield from (
        f"{signature(op)} -> {', '.join(port.name for port in op.outputs)}",
        f"  {op.doc}".rstrip(),
        "",
    )
    rows = {
        "inputs": "; ".join(map(_port, op.inputs)),
        "outputs": "; ".join(map(_port, op.outputs)),
        "dimensions": "; ".join(name + _notes(_dim_notes(dim)) for name, dim in op.dims.items()),
        "values tried": "; ".join(
            f"{name}: {list(attr.values)}" for name, attr in op.attrs.items() if attr.values
        ),
        "opt-in": ", ".join(op.opt_in),
        "dtypes": ", ".join(dtypes_with_cases(op)),
        "gradient": ", ".join(op.grad) or "none",
        "family": op.family,
        "accuracy": op.accuracy,
        "modes": ", ".join(op.modes),
        "conventions": ", ".join(op.conventions()),
        **{backend.title: _coverage(op, backend, whole=True) for backend in backends},
    }
    yield from (f"{name + ':':<14} {value}" for name, value in rows.items() if value)
    function = op.name.replace("-", "_").replace(".", "_")
    yield from ("", "In an adapter:", f'  @backend.op("{op.name}")', f"  def {function}({usage(op)}): ...")
    if op.grad:
        yield from (f'  @backend.vjp("{op.name}")', f"  def {function}_vjp({usage(op, backward=True)}): ...")
    names = [case.name for case in (*cases_of(op, dtype), *sample_cases(Sweep(op, dtypes.DTYPES[dtype])))]
    crossed = len(recipes_of(op))
    yield from ("", f"{len(names)} cases in {dtype}{f', and up to {crossed} crossed ones' * bool(crossed)}:")
    for _, alike in groupby(sorted(names), lambda name: name.partition("-")[0]):
        yield textwrap.fill(
            " ".join(alike),
            _WIDTH,
            initial_indent="  ",
            subsequent_indent="    ",
            break_on_hyphens=False,
            break_long_words=False,
        )


def _port(port: Port) -> str:
    notes = [
        "optional" * port.optional,
        "a list" * port.list,
        port.dtype,
        port.domain and f"in {list(port.domain)}",
        port.below and f"below {port.below}",
        port.updates and f"written into {port.updates}",
        port.only_with and f"only with {port.only_with}",
    ]
    shape = ", ".join("*".join(map(str, term)) for term in port.shape or ())
    return port.name + f"[{shape}]" * bool(shape) + _notes(notes)


def _dim_notes(dim: Dim) -> list[str]:
    limits = [f"{key} {value}" for key, value in dim.extents.stated().items()]
    return ["optional" * bool(dim.optional or dim.extra or dim.follows), *limits]


def _notes(notes: Sequence[object]) -> str:
    return f" ({', '.join(map(str, filter(None, notes)))})" if any(notes) else ""


def _coverage(op: Op, backend: Declaration, whole: bool = False) -> str:
    if op.name not in backend.ops:
        return "missing" if whole else "-"
    support = backend.ops[op.name]
    declared = (
        grouped_dtypes([dtype for dtype in op.dtypes if dtype in support.dtypes]) or "none of its dtypes"
    )
    notes = ["no VJP"] * bool(op.grad and not support.has_vjp)
    for function in support.signatures[:1]:
        offered, count = dict.fromkeys([*op.attrs, *op.opt_in]), len(op.positional())
        notes += [f"no {name}" for name in offered if not function.takes(name, count, op.opt_in)]
    if whole:
        notes += [f"modes {', '.join(backend.modes)}", *sorted(backend.conventions_of(op.name))]
        notes += as_keywords(support.stated())
    return "; ".join([declared, *notes])


def grouped_dtypes(names: Sequence[str]) -> str:
    left, words = list(names), []
    for group in ("all", "integer", "signed", "unsigned", "floating", "complex"):
        if set(members := dtypes.expand(group)) <= set(left):
            words.append(group)
            left = [name for name in left if name not in members]
    return ", ".join([*left, *words])
