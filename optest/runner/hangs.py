"""How long to wait for a call. A hang shows again in many cases, which must not all cost the timeout."""

from collections import Counter

from optest.model import Call

# For an op that has hung, or is known to: the shortest deadline, and how many times its slowest
# answer is waited for.
_LEAST_SECONDS, _PATIENCE = 5, 10
# So many hangs with no answer between them show that a kernel always hangs.
_HANGS_IN_A_ROW = 3


class Patience:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._hung: set[str] = set()
        self._given_up: set[str] = set()
        self._slowest: dict[str, float] = {}
        self._hangs: Counter[tuple[object, ...]] = Counter()
        self._answered: set[tuple[object, ...]] = set()

    def deadline(self, call: Call, foretold: bool) -> float:
        if foretold:
            return min(self._timeout, _LEAST_SECONDS)
        if call.op not in self._hung or call.mode == "compiled":
            return self._timeout
        return min(self._timeout, round(max(_LEAST_SECONDS, _PATIENCE * self._slowest.get(call.op, 0))))

    def is_spent(self, call: Call, excused: bool) -> bool:
        """Each dtype, mode and direction has a kernel of its own, and gets at least one try."""
        kernel = _kernel(call, excused)
        tries = 1 if call.op in self._given_up else _HANGS_IN_A_ROW
        spent = kernel not in self._answered and self._hangs[kernel] >= tries
        self._given_up |= {call.op} if spent else set()
        return spent

    def note_answer(self, call: Call, excused: bool, seconds: float) -> None:
        self._answered.add(_kernel(call, excused))
        self._slowest[call.op] = max(self._slowest.get(call.op, 0), seconds)

    def note_hang(self, call: Call, excused: bool, foretold: bool) -> None:
        self._hangs[_kernel(call, excused)] += 1
        self._hung |= set() if foretold else {call.op}


def _kernel(call: Call, excused: bool) -> tuple[object, ...]:
    """Hangs that a known issue excuses say nothing of the checks that it does not."""
    return call.op, call.dtype, call.mode, bool(call.wrt), excused
