"""The backend behind a folder: what a command line declares of it, and its answers as a Host."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from optest import dtypes
from optest.conventions import FORWARD_ONLY
from optest.errors import BadInput, unknown
from optest.export.calls import id_of, question_of
from optest.export.manifest import checksum
from optest.export.store import Json, name_of
from optest.model import Call, Declaration, Extents, Observed, OpSupport
from optest.runner.hosts import Host
from optest.runner.session import Session
from optest.runner.settings import Settings
from optest.values import leaves, with_leaves

NOT_EXPORTED = Observed("unsupported", message="that call was not exported")
_DIM = re.compile(r"(?:([^:]+):)?(\w+)(?:\.(\w+))?=(\d+)")


@dataclass(frozen=True)
class Options:
    """Those of an export, as the manifest keeps them."""

    level: str
    seed: int
    max_elements: int
    sampled: bool = False
    """Only some of the large crossed cases are exported."""
    conventions: Sequence[str] = ()
    precision: Sequence[str] = ()
    dims: Sequence[str] = ()
    features: Sequence[str] = ()
    strided: bool = False


def declaration_of(name: str, ops: Mapping[str, Sequence[str]], options: Options) -> Declaration:
    """`ops` has the dtypes of each."""
    limits = _limits(options.dims)
    for op in limits.keys() - ops.keys() - {""}:
        raise BadInput(f"--dim: {unknown('op', op, ops)}")
    support = {op: OpSupport(tuple(own), has_vjp=True, dims=limits.get(op, {})) for op, own in ops.items()}
    return Declaration(name, "", "cpu", ("eager",), support, dims=limits.get("", {}))


def _limits(words: Iterable[str]) -> dict[str, dict[str, Extents]]:
    fields: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)
    for word in words:
        if not (parts := _DIM.fullmatch(word)):
            raise BadInput(f"--dim takes [OP:]NAME[.LIMIT]=N, such as hidden.multiple_of=8, not {word!r}")
        keys = [parts[3]] if parts[3] else ["min", "max"]
        fields[parts[1] or "", parts[2].lower()] |= dict.fromkeys(keys, int(parts[4]))
    limits: dict[str, dict[str, Extents]] = defaultdict(dict)
    for (op, name), given in fields.items():
        try:
            limits[op][name] = Extents.parse(given)
        except ValueError as error:
            raise BadInput(f"--dim {name}: {error}") from None
    return limits


class FolderHost:
    """It has the answers to the calls that were exported, and declines any other."""

    def __init__(self, declaration: Declaration, features: Sequence[str]) -> None:
        self.target, self.declaration, self._features = declaration.name, declaration, features
        self.answers: dict[str, tuple[Json, Observed]] = {}
        """By id, for the case at hand, each with its entry."""

    def run(self, call: Call, hang: object = None) -> Observed:
        if call.for_oracle or id_of(call) not in self.answers:
            return NOT_EXPORTED
        entry, observed = self.answers[id_of(call)]
        # A diagnosis asks for the same case with one thing changed.
        question = question_of(_with_cotangents_as_in(entry, call), self._features, name_of)
        same = checksum(question) == checksum({key: entry.get(key) for key in question})
        return observed if same else NOT_EXPORTED

    def restart(self) -> None:
        pass

    def close(self) -> None:
        pass


def _with_cotangents_as_in(entry: Json, call: Call) -> Call:
    """A check widens the same values for a kernel whose result is wider."""
    stated = leaves(entry.get("cotangents", {}).get(name) for name in call.ports[1])
    given = call.feeds[0].cotangents or ()
    if not stated or len(stated) != len(leaves(given)):
        return call
    arrays = (dtypes.DTYPES[own["dtype"]].cast(g) for own, g in zip(stated, leaves(given), strict=True))
    return replace(call, feeds=(replace(call.feeds[0], cotangents=with_leaves(given, arrays)),))


class FolderSession(Session):
    def __init__(self, settings: Settings, host: FolderHost) -> None:
        super().__init__(replace(settings, backends=(host.target,)))
        self.folder_host = host

    def host(self, target: str) -> Host:
        return self.folder_host

    @property
    def backend(self) -> Declaration:
        return self.declarations()[self.folder_host.target]

    def _as_asked(self, backend: Declaration) -> Declaration:
        return replace(
            super()._as_asked(backend),
            declaring="add --convention={op}:{name}",
            declaring_precision="add --precision={op}:{word}",
            without_gradient=f"add --convention={{op}}:{FORWARD_ONLY}",
        )
