"""Results as one self-contained page. Its script builds every node from data, so names stay text."""

import base64
import hashlib
import json
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from optest.dtypes import DTYPES
from optest.ids import MODES
from optest.model import OUTCOMES, Result
from optest.report.failures import Failures
from optest.report.grouping import badness
from optest.report.reading import Recorded, latest

_PAGE = Path(__file__).with_name("page")
_COLUMNS = (*OUTCOMES, "known", "failing")


class _Strings(dict[str, int]):
    """Numbers each distinct text, as most recur in every mode and dtype."""

    def __missing__(self, text: str) -> int:
        return self.setdefault(text, len(self))


def page_of(runs: Sequence[Recorded]) -> str:
    data = json.dumps(_data(runs), separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    script, style = ((_PAGE / name).read_text(encoding="utf-8") for name in ("report.js", "report.css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    before, after = (_PAGE / "report.html").read_text(encoding="utf-8").split("@DATA@")
    return (
        before.replace("@STYLE@", style).replace("@DIGEST@", digest)
        + data
        + after.replace("@SCRIPT@", script)
    )


def _data(runs: Sequence[Recorded]) -> dict[str, Any]:
    strings, cells = (
        _Strings(),
        defaultdict[tuple[str, ...], dict[str, Any]](lambda: {"n": [0] * len(_COLUMNS)}),
    )
    results = latest(runs)
    for result in results:
        cell = cells[result.backend, result.mode, result.op, result.dtype]
        cell["n"][OUTCOMES.index(result.outcome)] += 1
        cell["n"][-2] += bool(result.known)
        cell["n"][-1] += result.unexcused
        if result.fails or result.outcome not in ("pass", "unsupported", "inconclusive"):
            cell.setdefault("f", []).append(_failure(result, strings))
        elif result.outcome != "pass" and "why" not in cell:
            cell["why"] = strings[f"{result.outcome}: {result.message}"]
    tables: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for (backend, mode, op, dtype), cell in cells.items():
        tables[backend][mode].append(
            [strings[op], strings[dtype], cell["n"], cell.get("why"), cell.get("f", [])]
        )
    titles = {name: title for run in runs for name, title in run.titles.items()}
    present = {result.dtype for result in results}
    return {
        "columns": _COLUMNS,
        "dtypes": [name for name in DTYPES if name in present] + sorted(present - DTYPES.keys()),
        "backends": [
            {
                "title": titles[name],
                "modes": sorted(modes.items(), key=lambda item: (*MODES, item[0]).index(item[0])),
            }
            for name, modes in tables.items()
        ],
        "defects": _defects(results, titles, strings),
        "notes": [line for run in runs for line in (_about(run), *run.caveats)],
        "strings": list(strings),
    }


def _defects(results: Sequence[Result], titles: dict[str, str], strings: _Strings) -> list[list[Any]]:
    """The worst first, each with its entry and the cell of its worst check."""
    failures = Failures()
    for result in results:
        failures.note(result, failed=result.unexcused)
    return [
        [
            titles[d[0].backend],
            *d[0].parts,
            d[0].outcome,
            d[0].severity,
            len(d),
            strings[failures.entry(d, titles)],
        ]
        for d in failures.defects()
    ]


def _failure(result: Result, strings: _Strings) -> list[Any]:
    text = "\n".join(filter(None, [result.message, *result.diagnosis, result.stack]))
    against, points = result.samples or ("", ())
    plot = [[number if math.isfinite(number) else str(number) for number in point] for point in points]
    # The command differs from check to check only by the id.
    words = (
        result.case,
        result.check,
        result.outcome,
        text,
        result.known or "",
        result.rerun.replace(result.id, "\0"),
    )
    return [
        *(strings[word] for word in words),
        int(result.unexcused),
        strings[against],
        strings[json.dumps(plot)],
        strings[result.severity],
        badness(result),
    ]


def _about(run: Recorded) -> str:
    facts = [
        f"{key} {run.header[key]}" for key in ("level", "seed", "device", "started") if key in run.header
    ]
    return f"{Path(run.path).name}: {', '.join(facts)}"
