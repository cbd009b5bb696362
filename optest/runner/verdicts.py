"""What a group of results means for the test that made them."""

from collections.abc import Sequence

from optest.model import FAILING, Declaration, Result
from optest.report.failures import failure_text


class ChecksFailed(AssertionError):
    """Its text is the whole report, so no traceback need be shown."""


def always_fails(outcome: str, strict: bool) -> bool:
    """Before known issues and `--require` are applied."""
    return outcome in FAILING or (strict and outcome == "imprecise")


def raise_failures(results: Sequence[Result], backend: Declaration) -> None:
    __tracebackhide__ = True
    if any(result.fails for result in results):
        raise ChecksFailed(failure_text(results, {backend.name: backend.title}))


def why_untested(results: Sequence[Result]) -> str | None:
    """The reason to skip a test that compared nothing."""
    if any(result.tested or result.fails for result in results):
        return None
    return f"{results[0].outcome}: {results[0].message}" if results else "none of its checks is selected"


def weak_test_text(weaknesses: Sequence[str]) -> str:
    return "\n".join(["This test is weak, which fails a strict run:", *(f"  {text}" for text in weaknesses)])
