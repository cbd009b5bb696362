"""A failing check run again with one thing changed, to show what the failure needs."""

import dataclasses
from collections.abc import Callable, Iterator

import numpy as np

from optest import dtypes
from optest.judge.diagnosis import CONJUGATE
from optest.model import Call, Case, Feed, Observed
from optest.runner.caller import Execute
from optest.values import leaves, map_leaves

Retry = Callable[[str, Case, Execute], str]
"""The outcome of the same check in a mode, on a case, through a function."""


def contrasts(case: Case, mode: str, check: str, execute: Execute, retry: Retry) -> Iterator[str]:
    def passes(other_mode: str, other_case: Case = case, through: Execute = execute) -> bool:
        return retry(other_mode, other_case, through) in ("pass", "imprecise")

    if mode != "eager" and check != "infer" and passes("eager"):
        in_graphs = mode == "graph" or retry("graph", case, execute) in ("wrong", "error", "crash")
        where = "graph modes" if in_graphs else f"{mode} mode"
        yield f"Only in {where}: eager mode passes on the same inputs."
    if case.strides and passes(mode, dataclasses.replace(case, strides={})):
        yield "Only on non-contiguous inputs: contiguous copies of them pass."
    if check == "grad" and dtypes.DTYPES[case.dtype].kind == "complex":
        if passes(mode, through=lambda call: _in_the_other_convention(call, execute)):
            yield f"{CONJUGATE}, for the conjugate cotangent: the backward pass leaves out a conj()."


def _in_the_other_convention(call: Call, execute: Execute) -> Observed:
    if not call.wrt or call.for_oracle:
        return execute(call)
    feeds = tuple(Feed(feed.inputs, map_leaves(np.conj, feed.cotangents or ())) for feed in call.feeds)
    observed = execute(dataclasses.replace(call, feeds=feeds))
    runs = tuple(
        dataclasses.replace(run, arrays=tuple(next(map(np.conj, leaves([g])), None) for g in run.arrays))
        for run in observed.runs
    )
    return dataclasses.replace(observed, runs=runs)
