"""How the built-in adapters state a framework's documented limits."""

from optest.backends.base import Unsupported


def only_if(holds: bool, limit: str) -> None:
    if not holds:
        raise Unsupported(limit)
