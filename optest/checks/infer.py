"""The shapes and dtypes that a graph states, against those that it produces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from optest.checks.trial import Check, Conclusion, Request, Trial
from optest.model import INSPECTING, Case, Finding, Observed, Op, Run, Trait, Verdict
from optest.values import leaf_names, leaves


def _applies(op: Op, case: Case, mode: str) -> bool:
    return mode in ("graph", "dynamic") and not case.raises


def _request(trial: Trial, mode: str) -> Iterator[Request]:
    case, traits = trial.case, trial.case.traits
    if (
        trial.support.inspected
        and mode == "graph"
        and not (case.planted or case.recipe or Trait.LONG in traits)
    ):
        # Tracing the backward pass takes a second, and a registration is the same for every shape.
        whole = trial.differentiates and trial.support.grad and not trial.support.has_vjp
        wrt = case.wrt if whole and (Trait.BASIC in traits or not trial.op.probed) else ()
        yield Request(replace(trial.call("eager"), check=CHECK.name, method=INSPECTING, wrt=wrt))
    yield Request(trial.call(mode))


def _judge(trial: Trial, request: Request, observed: Observed) -> Conclusion:
    if request.call.method == INSPECTING:
        misuses = [misuse for run in observed.runs for misuse in run.misuses]
        if misuses:
            message = "\n".join(misuse.message for misuse in misuses)
            return Conclusion(Verdict("wrong", message, Finding(misuses[0].symptom)), None, observed)
        return Conclusion(Verdict("unsupported", "it has no shapes of its own to check", optional=True))
    if observed.status != "ran":
        stopped = trial.stopped(observed)
        nothing = Conclusion(Verdict("inconclusive", "the graph gave no outputs to compare its shapes with"))
        return stopped if stopped.verdict.outcome == "unsupported" else nothing
    if any(run.inferred is None for run in observed.runs):
        return Conclusion(Verdict("unsupported", "the backend's graphs state no shapes"))
    names = leaf_names((port.name for port in trial.op.outputs), trial.shapes[0].structure)
    misfits = (verdict for run in observed.runs for verdict in _misfits(run, names))
    return Conclusion(next(misfits, Verdict("pass")), None, observed)


def _misfits(run: Run, names: Sequence[str]) -> Iterator[Verdict]:
    returned = [name for index, name in enumerate(names) if index not in run.missing]
    for name, got, (shape, dtype) in zip(returned, leaves(run.arrays), run.inferred or (), strict=False):
        if len(shape) != got.ndim or any(n not in (None, m) for n, m in zip(shape, got.shape, strict=True)):
            message = f"The graph gives {name} the shape {shape}, but it has {got.shape}."
            yield Verdict("wrong", message, Finding("shape", tensor=name, route=run.route))
        if dtype != got.dtype.name:
            message = f"The graph gives {name} the dtype {dtype}, but it is {got.dtype}."
            yield Verdict("wrong", message, Finding("dtype", tensor=name, route=run.route))


CHECK = Check("infer", _applies, _request, _judge)
