"""Failing checks to defects, each with its worst case first, and the worst defect first."""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from optest.ids import MODES
from optest.model import SEVERITIES, Result

Defect = list[Result]
_WORST_FIRST = ("crash", "timeout", "wrong", "error", "fault", "imprecise", "unsupported", "inconclusive")
# A derivative inherits the errors of those before it.
_CHECKS = ("output", "grad", "jvp", "grad2", "infer", "raises", "memory", "repeat", "distribution")
_EXAMPLE_DTYPES = ("float32", "float64", "int32", "int64")
# An exception that so many ops raise is the backend's, and no one op's.
_MANY_OPS = 3
# A defect that spoils everything shows these by chance.
_INCIDENTAL = {"non-finite", "zeros", "tail", "region", "ties", "precision"}


def defects_among(failures: Iterable[Result]) -> list[Defect]:
    failing = sorted(failures, key=lambda result: (*_CHECKS, result.check).index(result.check))
    raising: dict[Hashable, set[str]] = defaultdict(set)
    for result in failing:
        raising[_exception(result)].add(result.op)
    keys: dict[tuple[str, ...], tuple[Result, Hashable]] = {}
    groups: dict[Hashable, Defect] = defaultdict(list)
    for result in failing:
        earlier = (keys.get((result.backend, *result.parts[:4], check)) for check in _CHECKS[:2])
        inherited = (key for source, key in filter(None, earlier) if _follows(result, source))
        everywhere = _exception(result) and len(raising[_exception(result)]) >= _MANY_OPS
        key = _exception(result) if everywhere else next(inherited, _cause(result))
        keys[(result.backend, *result.parts)] = result, key
        groups[key].append(result)
    defects = [sorted(group, key=_example_rank) for group in _merged(list(groups.values()))]
    return sorted(defects, key=_defect_rank)


def _exception(result: Result) -> Hashable:
    """The same for every check that one exception stops."""
    text = result.rule if result.outcome == "error" else result.message * (result.outcome == "fault")
    return text and (
        result.backend,
        result.outcome,
        re.sub(rf"\b{re.escape(result.op)}\b", "#", text),
        result.known,
    )


def _cause(result: Result) -> Hashable:
    # A forward pass that dies takes its derivatives with it.
    check = result.check if result.outcome not in ("error", "crash", "timeout") else ""
    if _exception(result):
        return result.op, _exception(result)
    symptom = "" if result.outcome == "crash" else result.symptom
    return (
        result.backend,
        result.op,
        check,
        result.outcome,
        symptom,
        # What triggers a crossed case's failure says more than what its arrays look like.
        result.contrasts if "crossed" in result.traits else result.causes,
        result.convention,
        result.known,
    )


def _follows(result: Result, source: Result) -> bool:
    """Whether it fails because the same case's output or gradient does."""
    if result.known != source.known or result.outcome == "imprecise":
        return False
    if source.outcome != "wrong":
        return (result.outcome, result.rule) == (source.outcome, source.rule)
    if result.check in ("memory", "repeat") and result.outcome == "wrong":
        return True
    if source.symptom != "values":
        return result.outcome in ("wrong", "error") and source.symptom != "dtype"
    return result.symptom == "values" and source.gross >= result.gross


def _merged(groups: Sequence[Defect]) -> list[Defect]:
    """Small arrays and hard values lack the evidence for a diagnosis, so they join a failure that has it."""
    alike: dict[Hashable, list[Defect]] = defaultdict(list)
    for group in groups:
        first = group[0]
        setting = first.backend, first.op, first.check, first.outcome, first.known, first.contrasts
        alike[setting if first.symptom == "values" else id(group)].append(group)
    merged = []
    for kindred in alike.values():
        hosts: list[Defect] = []
        for group in sorted(
            kindred,
            key=lambda group: (
                -_plain_count(group),
                bool(group[0].convention),
                not _own_causes(group) - _INCIDENTAL,
                -len(group),
            ),
        ):
            if host := next((host for host in hosts if _joins(group, host)), None):
                host += group
            else:
                hosts.append(group)
        merged += hosts
    return _with_strays_joined(merged)


def _with_strays_joined(groups: list[Defect]) -> list[Defect]:
    """Only the first few triggers of an op are searched for. A crossed failure without one joins its like."""

    def kind(result: Result) -> Hashable:
        return result.backend, result.op, result.check, result.outcome, result.symptom, result.known

    def is_stray(group: Defect) -> bool:
        return all("crossed" in result.traits and not result.contrasts for result in group)

    hosts = {kind(group[0]): group for group in sorted(groups, key=len) if not is_stray(group)}
    kept = []
    for group in groups:
        host = hosts.get(kind(group[0])) if is_stray(group) else None
        if host and any(result.gross for result in host) >= any(result.gross for result in group):
            host += group
        else:
            kept.append(group)
    return kept


def _joins(group: Defect, host: Defect) -> bool:
    extra = _own_causes(group) - _own_causes(host)
    if any(result.gross and "plain" in result.traits for result in host):
        return extra <= _INCIDENTAL
    gives, host_gives = ({kind for r in one if r.gross for kind in r.gives} for one in (group, host))
    # What a convention would allow is part of a defect that does the same on other input too.
    if gives and gives <= host_gives and host[0].convention in ("", group[0].convention):
        return extra <= {"zeros"}
    return not extra and bool(_plain_count(host)) and group[0].convention in ("", host[0].convention)


def _own_causes(group: Defect) -> set[str]:
    return set(group[0].causes) - set(group[0].contrasts)


def _plain_count(group: Defect) -> int:
    return sum("plain" in result.traits for result in group)


def badness(result: Result) -> tuple[int, int, bool]:
    """The least for the worst."""
    severity = (*SEVERITIES, "").index(result.severity)
    return severity, (*_WORST_FIRST, result.outcome).index(result.outcome), not result.gross


def _example_rank(result: Result) -> tuple[object, ...]:
    """The worst, and of those that are much alike, the plainest."""
    size = result.relative_error if not result.gross else None
    worse = -math.floor(math.log10(size) / 2) if size and math.isfinite(size) else 0
    plainer = (
        "plain" not in result.traits,
        "shape" in result.traits,
        "crossed" in result.traits and not result.contrasts,
    )
    dtype = (*_EXAMPLE_DTYPES, result.dtype).index(result.dtype)
    where = (*MODES, result.mode).index(result.mode), result.check != "output"
    return (
        *badness(result),
        *where,
        worse,
        not result.diagnosis,
        *plainer,
        dtype,
        len(result.case),
        result.parts,
    )


def _defect_rank(defect: Defect) -> tuple[object, ...]:
    first = defect[0]
    return *badness(first), bool(first.convention), not _plain_count(defect), first.backend, first.parts
