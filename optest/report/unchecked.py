"""What a run did not check, and why, in a few lines."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from optest import gaps
from optest.dtypes import DTYPES
from optest.ids import CHECKS, MODES
from optest.model import Result

_MOST_LINES, _MOST_NAMES = 8, 4
# These say what a backend's author has yet to write, and so are never left out.
_FIRST = (gaps.NO_OP, gaps.NO_DTYPE, gaps.NO_GRADIENT, gaps.NO_SPEC, gaps.PARTLY_RECORDED)
_IN_FULL = (gaps.NO_SPEC, gaps.PARTLY_RECORDED)


class Unchecked:
    def __init__(self) -> None:
        self._ops: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._dtypes: dict[tuple[str, str], set[str]] = defaultdict(set)
        self._omitted: dict[str, set[str]] = defaultdict(set)

    def note(self, result: Result) -> None:
        self._omitted[result.backend].update(set(result.omitted) - {"grad"})
        if "grad" in result.omitted:
            self._ops[result.backend][gaps.NO_GRADIENT].add(result.op)
        if (
            result.outcome in ("unsupported", "inconclusive") or result.gap
        ) and result.gap != gaps.NOTHING_TO_CHECK:
            gap = result.gap or gaps.declined(result.message)
            self._ops[result.backend][gap].add(result.op)
            self._dtypes[result.backend, gap].add(result.dtype)

    def lines(self, whole: bool = False) -> Iterator[str]:
        for backend, omitted in self._omitted.items():
            for kind, words in (("mode", MODES), ("check", CHECKS)):
                if absent := [word for word in words if word in omitted]:
                    yield f"{backend}: no {_either(absent)} {kind}"
            reasons = self._ops[backend]
            ranked = sorted(reasons, key=lambda gap: ((*_FIRST, gap).index(gap), -len(reasons[gap]), gap))
            shown = ranked if whole or len(ranked) <= _MOST_LINES else ranked[: _MOST_LINES - 1]
            for gap in shown:
                names = _counted(reasons[gap], whole or gap in _IN_FULL)
                yield f"{backend}: {self._worded(backend, gap)} {names}"
            if rest := len(ranked) - len(shown):
                yield f"{backend}: and {rest} other reasons, which -v lists"

    def _worded(self, backend: str, gap: str) -> str:
        names = [name for name in DTYPES if name in self._dtypes[backend, gap]]
        by_dtype = gap in (gaps.NO_DTYPE, gaps.NO_BACKWARD_DTYPE) and len(names) <= _MOST_NAMES
        return gap.replace("some dtypes", _either(names)) if by_dtype else gap


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _counted(ops: Collection[str], whole: bool) -> str:
    names = sorted(ops)
    if len(names) == 1:
        return names[0]
    cut = len(names) > _MOST_NAMES and not whole
    return f"{len(names)} ops ({', '.join([*names[: _MOST_NAMES - 1], '…'] if cut else names)})"
