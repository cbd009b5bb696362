"""Writes docs/support.md from results files: python ci/support_page.py RESULTS..."""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from optest.catalog import catalog_files
from optest.ids import MODES
from optest.model import FAILING, OUTCOMES, Result
from optest.report.results_file import from_record
from optest.runner.known import read_known_issues

ROOT = Path(__file__).parent.parent
INTRODUCTION = """# Support and defects

`ci/support_page.py` writes this page from the results of [the standard level](backends.md#known-defects)
and applies the known issues that ship with each backend."""
LEGEND = """A cell gives the number of dtypes in which outputs were compared. `g` marks checked gradients,
`G` second derivatives too, and `!` a known defect. A dash is an op with nothing compared."""


class Findings:
    """Of one backend."""

    def __init__(self, name: str, version: str) -> None:
        self.name, self.title = name, f"{name} {version}"
        self.seeds: set[int] = set()
        self.outcomes = Counter[str]()
        self.dtypes: dict[str, set[str]] = defaultdict(set)
        self.checks: dict[str, set[str]] = defaultdict(set)
        self.defects: dict[str, list[Result]] = defaultdict(list)
        self.unlisted: list[str] = []
        self.ordinary_gradients = Counter[str]()
        folder = name.partition(":")[0].replace("-", "_")
        self._issues = read_known_issues(str(ROOT / "optest/backends" / folder / "known_issues.yaml"))

    def note(self, result: Result) -> None:
        self.outcomes[result.outcome] += 1
        if result.outcome in ("pass", "imprecise", "wrong"):
            self.checks[result.op].add(result.check)
            self.dtypes[result.op] |= {result.dtype} if result.check == "output" else set()
        if result.check == "grad" and "plain" in result.traits and result.outcome != "unsupported":
            self.ordinary_gradients.update([result.outcome] * (result.dtype in ("float32", "float64")))
        if result.outcome in FAILING:
            issues = (issue for issue in self._issues if issue.is_about((result.op,)))
            reason = next((issue.reason for issue in issues if issue.excuses(result)), None)
            if reason is None:
                self.unlisted.append(result.id)
            else:
                self.defects[reason].append(result)
                self.checks[result.op].add("defect")

    def cell(self, op: str) -> str:
        checks = self.checks[op]
        gradient = "G" if "grad2" in checks else "g" * ("grad" in checks)
        return f"{len(self.dtypes[op])}{gradient}{'!' * ('defect' in checks)}" if checks else "-"

    def defect_rows(self) -> Iterator[list[str]]:
        for reason, results in sorted(self.defects.items(), key=lambda pair: min(r.op for r in pair[1])):
            first = min(results, key=lambda r: (MODES.index(r.mode), r.dtype != "float32", len(r.case), r.id))
            ops = ", ".join(sorted({result.op for result in results}))
            yield [ops, reason.replace("|", r"\|"), f"`{first.rerun}`".replace(" run ", " run -v ", 1)]


def read(paths: Sequence[str]) -> list[Findings]:
    """A check that several files hold counts once, as the last has it."""
    backends: dict[str, Findings] = {}
    seen: set[int] = set()
    for path in reversed(paths):
        with open(path) as lines:
            for record in map(json.loads, lines):
                for backend in record["backends"] if record["kind"] == "run" else ():
                    if backend["name"] not in backends:
                        backends[backend["name"]] = Findings(backend["name"], backend["version"])
                    backends[backend["name"]].seeds.add(record["seed"])
                if record["kind"] == "result":
                    result = from_record(record)
                    if (key := hash((result.backend, result.parts))) not in seen:
                        seen.add(key)
                        backends[result.backend].note(result)
    return [backends[name] for name in sorted(backends)]


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def page(backends: Sequence[Findings]) -> Iterator[str]:
    def share(counts: Counter[str]) -> str:
        return f"{counts['inconclusive'] / counts.total():.2%}" if counts else "-"

    totals = [
        ["Seeds", *(", ".join(map(str, sorted(b.seeds))) for b in backends)],
        ["Ops compared", *(str(sum(b.cell(op) != "-" for op in catalog_files())) for b in backends)],
        *([f"`{outcome}`", *(f"{b.outcomes[outcome]:,}" for b in backends)] for outcome in OUTCOMES),
        ["Failing checks that are not listed", *(str(len(b.unlisted)) for b in backends)],
        [
            "Ordinary float32 and float64 gradients inconclusive",
            *(share(b.ordinary_gradients) for b in backends),
        ],
    ]
    yield from (INTRODUCTION, table(["", *(b.title for b in backends)], totals), "## Ops", LEGEND)
    cells = [[op, *(b.cell(op) for b in backends)] for op in sorted(catalog_files())]
    yield table(["Op", *(b.name for b in backends)], cells)
    for backend in backends:
        yield f"## Defects of {backend.title}"
        yield table(["Ops", "Defect", "Rerun"], list(backend.defect_rows()))


if __name__ == "__main__":
    found = read(sys.argv[1:])
    (ROOT / "docs/support.md").write_text("\n\n".join(page(found)) + "\n", encoding="utf-8")
    unlisted = [f"{backend.name}: {check}" for backend in found for check in backend.unlisted]
    sys.exit("\n".join(["These fail, and are not listed:", *unlisted]) if unlisted else 0)
