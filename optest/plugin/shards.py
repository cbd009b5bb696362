"""Deals a run's items out among its shards, the same way on every machine."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence

import pytest

from optest.dtypes import DTYPES
from optest.plugin.items import OpItem
from optest.plugin.paddle_items import PaddleFile
from optest.runner.settings import Settings, Shard


def share_of(shard: Shard, settings: Settings, items: Sequence[pytest.Item]) -> tuple[list[pytest.Item], str]:
    """This shard's items, and a digest of the whole deal, by which shards know that they belong together."""
    units: dict[str, list[pytest.Item]] = defaultdict(list)
    for item in items:
        units[_unit(item)].append(item)
    # Units of like cost stand together, so dealing them in turn gives each shard as many of each kind.
    order = sorted(units, key=lambda name: (_kind(units[name]), name))
    mine = set(order[shard.index - 1 :: shard.count])
    chosen = [
        sorted(map(str, words))
        for words in (settings.select, settings.deselect, settings.require, settings.modes)
    ]
    deal = repr([chosen, *((name, len(units[name])) for name in order)])
    return [item for item in items if _unit(item) in mine], hashlib.sha256(deal.encode()).hexdigest()[:16]


def _unit(item: pytest.Item) -> str:
    """Backends share an op's oracles, and the tests of a Paddle file share its state."""
    if isinstance(item, OpItem):
        return f"{item.op.name}/{item.dtype}"
    file = item.getparent(PaddleFile)
    return (file or item).nodeid


def _kind(unit: Sequence[pytest.Item]) -> tuple[int, bool, str, str]:
    specs = [item for item in unit if isinstance(item, OpItem)]
    if not specs:
        return len(unit), False, "", ""
    op, dtype = specs[0].op, DTYPES[specs[0].dtype]
    supports = (item.checks.declarations()[item.target].ops.get(op.name) for item in specs)
    running = sum(support is not None and dtype.name in support.dtypes for support in supports)
    # The lead dtypes meet the most modes, and half types the longest axes.
    workload = dtype.name if dtype.name in ("float32", "int32") else "half" if dtype.half else dtype.kind
    return running, bool(op.grad) and dtype.inexact, workload, op.family
