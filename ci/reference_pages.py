"""Rewrites the manual's pages that come from the code: python ci/reference_pages.py [PAGE...]

By default it writes them all. Only `support` needs the frameworks.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import Any

import yaml

from optest import conventions
from optest.authoring.json_schema import spec_schema
from optest.authoring.overview import grouped_dtypes, signature
from optest.backends.loading import load_backend
from optest.catalog import catalog_files, catalog_op
from optest.cli import COMMANDS
from optest.model import SEVERITIES

ROOT = Path(__file__).resolve().parent.parent
BACKENDS = ("numpy", "torch", "jax", "paddle", "mlx", "onnxruntime", "array-api:array_api_strict")


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join("| " + " | ".join(map(_cell, line)) + " |" for line in lines)


def _cell(text: str) -> str:
    """Outside code, a formula's * and < must not read as markup."""
    parts = " ".join(text.split()).split("`")
    parts[::2] = [part.replace("*", r"\*").replace("<", "&lt;") for part in parts[::2]]
    return "`".join(parts).replace("|", r"\|")


def code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


class _Described(Exception):
    pass


class _Listener(argparse.ArgumentParser):
    """A command adds its arguments to the parser that it is given, and is stopped when it asks for help."""

    def print_help(self, file: object = None) -> None:
        raise _Described


def _arguments_of(command: str) -> Iterator[list[str]]:
    module, function, _ = COMMANDS[command]
    parser = _Listener(description="")
    try:
        getattr(import_module(f"optest.cli.{module}"), function)(parser, ["--help"])
    except _Described:
        for action in parser._actions[1:]:
            if action.help == argparse.SUPPRESS:
                continue
            value = action.metavar or (
                f"{{{','.join(action.choices)}}}" if action.choices else action.dest.upper()
            )
            spelling = ", ".join(action.option_strings) + f" {value}".replace("|", "/") * (action.nargs != 0)
            yield [f"`{spelling.strip()}`", (action.help or "") % vars(action)]


def options() -> Iterator[str]:
    yield """# Options

```sh
optest run --backend torch --level quick softmax
pytest --optest-catalog --optest-backend=torch --optest-level=quick --optest-select=softmax
```

These two commands do the same. Each option `--x` of `optest run` is also pytest's `--optest-x` and the
ini key `optest_x`. Give pytest its values with `=`, or it takes a path for its root folder. `optest run`
hands options that it does not know to pytest, such as `-x`, or `-v`, which also details minor, known and
imprecise results. [Running checks](running.md) and [commands](commands.md) explain what the options act
on."""
    for command, (_, _, purpose) in COMMANDS.items():
        yield f"## {command}\n\n{purpose[0].upper()}{purpose[1:]}."
        if rows := list(_arguments_of(command)):
            yield table(["Argument", "Meaning"], rows)


def spec_keys() -> Iterator[str]:
    def mapping_in(schema: dict[str, Any]) -> dict[str, Any]:
        """The first mapping with keys of its own that this value may be, or hold."""
        if "properties" in schema:
            return schema
        inner = [*schema.get("anyOf", ()), schema.get("additionalProperties"), schema.get("items")]
        return next(filter(None, (mapping_in(part) for part in inner if isinstance(part, dict))), {})

    yield """# Spec keys

```yaml
op: scale_rows                                         # top level
reference: ./scale_rows.py:scale_rows
inputs: {x: {shape: [rows, columns]}}                  # an input's options
attrs: {factor: {default: 2, values: [0.5]}}           # an attribute's
dims: {columns: {multiple_of: 4}}                      # a dimension's
cases:
  - name: wide                                         # a case's keys
    inputs: {x: {shape: [2, 4096], normal: [0, 3]}}    # a drawn input's
```

[Specs](specs.md) explains how the keys work together. `optest schema` gives an editor the same
descriptions."""
    spec = spec_schema()
    top = spec["properties"]
    case = mapping_in(top["cases"])
    sections = {
        "Top level": spec,
        "Inputs and outputs": mapping_in(top["inputs"]),
        "Attributes": mapping_in(top["attrs"]),
        "Dimensions": mapping_in(top["dims"]),
        "Cases": case,
        "Drawn inputs": mapping_in(case["properties"]["inputs"]),
    }
    for title, schema in sections.items():
        rows = ([f"`{key}`", value["description"]] for key, value in schema["properties"].items())
        yield from (f"## {title}", table(["Key", "Meaning"], rows))


def convention_list() -> Iterator[str]:
    meanings = yaml.safe_load((ROOT / "ci/conventions.yaml").read_text(encoding="utf-8"))
    ops = defaultdict(list)
    for name in sorted(catalog_files()):
        for convention in set(catalog_op(name).conventions()) - conventions.GENERAL:
            ops[convention].append(name)
    if odd := meanings.keys() ^ (conventions.GENERAL | ops.keys()):
        raise ValueError(f"ci/conventions.yaml and the code disagree on {', '.join(sorted(odd))}")
    yield """# Conventions

```python
backend = optest.Backend("mine", conventions=["flushes_subnormals"])
```

A convention is a way in which a backend differs by design. Declare it [in an
adapter](adapters.md#conventions), or with `--convention NAME` or `--convention OP:NAME`. A failure that a
convention would settle names it."""
    general = ([f"`{name}`", meanings[name]] for name in sorted(conventions.GENERAL))
    yield from ("## For any op", table(["Convention", "The backend…"], general))
    special = ([f"`{name}`", meanings[name], code(ops[name])] for name in sorted(ops))
    yield from ("## For some ops", table(["Convention", "The backend…", "Ops"], special))


def op_list() -> Iterator[str]:
    yield f"""# Ops

```sh
optest show softmax
```

The catalog has {len(catalog_files())} ops. That command prints one in full, with its dimensions, its
cases and the functions that an adapter needs. Inputs stand before the `*`, and attributes after it. An
[opt-in](adapters.md#opt-in-features) input or attribute reaches only a kernel that names it.
[Support](support.md) says which built-in backends have each op."""
    for area, files in groupby(catalog_files().items(), lambda item: item[1].parent.name):
        rows = []
        for op in (catalog_op(name) for name, _ in files):
            meaning = op.doc + f" Opt-in: {code(op.opt_in)}." * bool(op.opt_in)
            rows.append([f"`{signature(op)}`", meaning, grouped_dtypes(op.dtypes), code(op.grad)])
        yield from (f"## {area}", table(["Op", "Meaning", "Dtypes", "Gradients"], rows))


def support() -> Iterator[str]:
    def known_issues(backend: str) -> list[dict[str, Any]]:
        folder = ROOT / "optest/backends" / backend.partition(":")[0].replace("-", "_")
        return yaml.safe_load((folder / "known_issues.yaml").read_text(encoding="utf-8"))["issues"]

    def ops_of(issue: dict[str, Any]) -> list[str]:
        return sorted({pattern.partition("/")[0] for pattern in issue["patterns"]})

    def rank(issue: dict[str, Any]) -> tuple[int, list[str]]:
        return (*SEVERITIES, None).index(issue.get("severity")), ops_of(issue)

    names = [backend.partition(":")[0] for backend in BACKENDS]
    bound = [load_backend(b, None)._declaration().ops.keys() & catalog_files().keys() for b in BACKENDS]
    issues = [known_issues(backend) for backend in BACKENDS]
    counts = [Counter(issue.get("severity") for issue in own) for own in issues]
    listed = [{op for issue in own for op in ops_of(issue)} for own in issues]
    yield """# Support and defects

```sh
optest list --backend torch
```

That command says what a backend covers. This page says it for each built-in backend, with the defects in
its list of known issues. It comes from the adapters and the lists, and not from a run: [built-in
backends](backends.md#what-has-been-run) says what has been run, and on which versions.

[Severity](running.md#outcomes) says how wrong a result is, and on how usual an input. It does not say
whether anyone would mend the defect."""
    totals = [
        ["Ops bound", *(str(len(ops)) for ops in bound)],
        *([f"{word.title()} defects", *(str(own[word]) for own in counts)] for word in SEVERITIES),
        ["Not rated", *(str(own[None]) for own in counts)],
    ]
    yield table(["", *names], totals)
    yield "## Ops\n\nAn op that is bound may still lack some dtypes and attributes. `!` marks a known defect."
    rows = (
        [
            f"`{op}`",
            *(("yes" + " !" * (op in bad)) * (op in ops) for ops, bad in zip(bound, listed, strict=True)),
        ]
        for op in sorted(catalog_files())
    )
    yield table(["Op", *names], rows)
    for name, own in zip(names, issues, strict=True):
        rows = ([code(ops_of(i)), i.get("severity", ""), i["reason"]] for i in sorted(own, key=rank))
        yield from (f"## Defects of {name}", table(["Ops", "Severity", "Defect"], rows))


PAGES: dict[str, Callable[[], Iterator[str]]] = {
    "options": options,
    "spec-keys": spec_keys,
    "conventions": convention_list,
    "ops": op_list,
    "support": support,
}


def text_of(page: str) -> str:
    note = "<!-- Do not edit: `python ci/reference_pages.py` writes this page from the code. -->"
    return "\n\n".join([*PAGES[page](), note]) + "\n"


if __name__ == "__main__":
    if not set(sys.argv[1:]) <= PAGES.keys():
        sys.exit(f"The pages are {', '.join(PAGES)}.")
    for chosen in sys.argv[1:] or PAGES:
        (ROOT / f"docs/{chosen}.md").write_text(text_of(chosen), encoding="utf-8")
