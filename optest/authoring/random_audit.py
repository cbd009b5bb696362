"""Whether a random op's spec can fail: wrong samplers made from its reference, put through the checks."""

import inspect
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from optest import dtypes
from optest.authoring.lint import without_backend
from optest.authoring.mutants import Mutant, mutants_of
from optest.checks import CHECKS
from optest.checks.trial import Trial
from optest.dtypes import Array
from optest.model import Call, Case, Observed, Op, OpSupport, Run, Shape, Signature
from optest.model.noise import SEED, steady_noise, with_noise
from optest.oracle.subject import Subject
from optest.oracle.truth import NoTruth
from optest.probes import cases_of
from optest.probes.samples import sample_cases
from optest.probes.sweep import Sweep

_SKEW, _BLOCK = 1.15, 1024
_CHECKS = ("output", "grad", "repeat", "distribution")
_SEEDED = OpSupport((), signatures=(Signature(inspect.signature(lambda *, seed: None), "", backward=False),))
Source = Callable[[int, Shape], Array]
"""From a seed to uniform numbers."""


def _sound(seed: int, shape: Shape) -> Array:
    return steady_noise(seed)(shape)


@dataclass(frozen=True)
class Sampler:
    name: str
    source: Source = _sound
    mutant: Mutant | None = None
    """What it does to the reference's results."""
    backward: Source | None = None
    """Where that is not the source of its forward pass."""


def samplers_of(op: Op) -> Iterator[Sampler]:
    calls = itertools.count()

    def shared_by_rows(seed: int, shape: Shape) -> Array:
        return np.broadcast_to(_sound(seed, shape[1:]), shape)

    def counted_from_the_seed(seed: int, shape: Shape) -> Array:
        """As with hash(seed + index)."""
        size, start = int(np.prod(shape)), seed % _BLOCK
        return _sound(seed // _BLOCK, (start + size,))[start:].reshape(shape)

    yield Sampler("favours low draws", lambda seed, shape: _sound(seed, shape) ** _SKEW)
    yield Sampler("gives every row the same random numbers", shared_by_rows)
    yield Sampler(
        f"repeats its random numbers every {_BLOCK}",
        lambda seed, shape: np.resize(_sound(seed, (_BLOCK,)), shape),
    )
    yield Sampler("draws the same for every seed", lambda seed, shape: _sound(0, shape))
    yield Sampler("draws anew for the same seed", lambda seed, shape: _sound(-next(calls), shape))
    yield Sampler("shifts one stream by its seed", counted_from_the_seed)
    if op.grad:
        yield Sampler("draws anew in its backward pass", backward=lambda seed, shape: _sound(-seed, shape))
    for mutant in mutants_of(op):
        # Only a value that follows from the draw can be held to its last bits.
        if op.replay or not mutant.fine:
            yield Sampler(mutant.name, mutant=mutant)


def first_to_catch(op: Op, sampler: Sampler, dtype: str, seed: int) -> tuple[str | None, bool]:
    """The id of a check that it fails, and whether it ever differed from the reference."""
    cases = [case for case in cases_of(op, dtype, seed) if not case.raises]
    samples, differed = sample_cases(Sweep(op, dtypes.DTYPES[dtype], seed)), False
    for case in itertools.chain(cases[:1], samples, cases[1:]):
        kernel = _Kernel(op, case, sampler)
        trial = Trial(op, [case], _SEEDED, kernel.run)
        for check in (CHECKS[name] for name in _CHECKS if CHECKS[name].applies(op, case, "eager")):
            # Where one call is right to the bit and draws soundly, many calls would only take time.
            if check.again and sampler.mutant and not kernel.differed:
                continue
            with np.errstate(all="ignore"):
                try:
                    outcome = trial.conclude(check, "eager").verdict.outcome
                except NoTruth:
                    continue
            if outcome == "wrong":
                return f"{op.name}/{dtype}/{case.name}/eager/{check.name}", True
        differed |= kernel.differed
    return None, differed


class _Kernel:
    def __init__(self, op: Op, case: Case, sampler: Sampler) -> None:
        self._op, self._case, self._sampler = op, replace(case, literal=None), sampler
        self.differed = False

    def run(self, call: Call) -> Observed:
        sampler, seed = self._sampler, call.attrs[SEED]
        arrays = self._outputs(sampler.source, seed, sampler.mutant)
        if not self.differed:
            sound = self._outputs(_sound, seed, None)
            self.differed = [y.tobytes() for y in arrays] != [y.tobytes() for y in sound]
        if call.wrt:
            arrays = [*self._gradients(sampler.backward or sampler.source, call), *arrays]
        return Observed("ran", (Run(tuple(arrays)),))

    def _fixed(self, source: Source, seed: int) -> Op:
        return replace(with_noise(self._op, lambda shape: source(seed, shape)), cdf=None)

    def _outputs(self, source: Source, seed: int, mutant: Mutant | None) -> list[Array]:
        op = self._fixed(source, seed)
        subject = Subject(op, self._case)
        changed = mutant.apply(op, self._case, subject.arrays) if mutant and not mutant.gradient else None
        formats = (dtypes.DTYPES[names[0].replace("index", "int64")] for names in subject.right_dtypes)
        return [_rounded(y, own) for y, own in zip(changed or subject.arrays, formats, strict=False)]

    def _gradients(self, source: Source, call: Call) -> list[Array]:
        op, mutant = self._fixed(source, call.attrs[SEED]), self._sampler.mutant
        case = replace(self._case, sent_cotangents=call.feeds[0].cotangents)
        targets = [target for target in without_backend(op, case).gradients.targets if target]
        right = [np.where(target.judged, target.values, 0) for target in targets]
        changed = mutant.apply(op, case, right) if mutant and mutant.gradient else None
        self.differed |= changed is not None or source is not self._sampler.source
        return [dtypes.DTYPES[t.dtypes[0]].cast(g) for t, g in zip(targets, changed or right, strict=True)]


def _rounded(values: Array, dtype: dtypes.DType) -> Array:
    """Never up to 1, which would leave [0, 1) and so fail a sampler for the wrong reason."""
    nearest = dtype.cast(values)
    if dtype.kind != "floating":
        return nearest
    return np.where(
        (np.abs(nearest) == 1) & (np.abs(values) < 1), np.nextafter(nearest, 0 * nearest), nearest
    )
