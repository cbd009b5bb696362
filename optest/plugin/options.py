"""The options, once for `optest run`, pytest's command line and its ini file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    metavar: str | None = None
    """None for a switch."""
    repeats: bool = False

    @property
    def key(self) -> str:
        return "optest_" + self.name.replace("-", "_")


OPTIONS = (
    Option(
        "backend",
        "an installed backend, array-api:MODULE, package.module:attribute or file.py (default: numpy)",
        "B",
        True,
    ),
    Option("mode", "run only this mode: eager, graph, dynamic, prim or compiled", "MODE", True),
    Option("level", "quick, standard (the default) or deep", "LEVEL"),
    Option("select", "run only the checks that match op/dtype/case/mode/check", "PATTERN", True),
    Option("deselect", "leave out the checks that match", "PATTERN", True),
    Option("require", "fail on matching checks that are unsupported or inconclusive", "PATTERN", True),
    Option("convention", "declare how the backends differ, as NAME or OP:NAME", "NAME", True),
    Option(
        "precision", "declare a format that they compute in, such as products=tf32", "[OP:]KEY=VALUE", True
    ),
    Option("fail-on", "fail only from this severity: critical, major or minor (the default)", "SEVERITY"),
    Option("seed", "the seed of all random data (default: 0)", "N"),
    Option("strict", "fail on imprecise results and weak tests, and ignore accuracy budgets"),
    Option("timeout", "seconds that one call to a backend may take (default: 120)", "S"),
    Option(
        "device", "the device for the backends, such as cuda:0, or a list for the workers to share out", "D"
    ),
    Option("shard", "run only part I of N, for `optest merge` to join", "I/N"),
    Option("known", "a known-issues file", "FILE", True),
    Option("results", "write every result to this file, as JSON Lines", "FILE"),
    Option("force", "replace an output file even if optest did not write it"),
    Option("max-elements", "the largest input that a spec may draw (default: 67108864)", "N"),
    Option("no-isolate", "run backends in pytest's own process, for a debugger"),
    Option("paddle", "run Paddle's own OpTest files, unchanged (default backend: paddle)"),
    Option("catalog", "also run the installed catalog"),
)
