"""What a test file's text says, before anything imports it."""

import ast
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path

_IMPORT = re.compile(rb"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., ]*)", re.MULTILINE)


# pytest asks about every file of a folder for each file that is named in it, so this does not parse.
@cache
def is_paddle_file(path: Path) -> bool:
    """Whether it uses `op_test`, or Paddle under unittest, itself or through a file beside it."""
    pending, names = [path], set[str]()
    while pending:
        found = _names_in_imports(pending.pop()) - names
        names |= found
        if "optest" in names:
            return False
        if "op_test" in names or {"paddle", "unittest"} <= names:
            return True
        pending += [path.with_name(f"{name}.py") for name in found]
    return False


def is_harness(path: Path) -> bool:
    """Paddle's `op_test.py` and its parts, whose names pytest takes for those of tests."""
    return path.name.endswith("op_test.py") and not path.name.startswith("test")


def environment_setup(path: Path) -> ast.Module | None:
    """The statements before Paddle is first imported, if they set variables that it reads as it loads."""

    def before_paddle(statement: ast.stmt) -> bool:
        names = _imported([statement])
        return not any(name in ("paddle", "op_test", "utils") or name.startswith("test_") for name in names)

    leading = ast.Module(list(takewhile(before_paddle, _statements(path))), [])
    sets = any(word in ast.dump(leading) for word in ("'environ'", "'putenv'"))
    return leading if sets else None


def main_setup(path: Path) -> ast.Module:
    """What `if __name__ == "__main__"` does before `unittest.main()`, such as `paddle.enable_static()`."""
    for statement in _statements(path):
        if isinstance(statement, ast.If) and "'__main__'" in ast.dump(statement.test):
            leading = list(takewhile(lambda line: "'main'" not in ast.dump(line), statement.body))
            if len(leading) < len(statement.body):
                return ast.Module(leading, [])
    return ast.Module([], [])


@cache
def _names_in_imports(path: Path) -> set[str]:
    try:
        words = b" ".join(b" ".join(parts) for parts in _IMPORT.findall(path.read_bytes()))
    except OSError:
        return set()
    return set(re.findall(r"\w+", words.decode()))


def class_lines(path: Path) -> dict[str, int]:
    """Counted from 0, as pytest does."""
    return {node.name: node.lineno - 1 for node in _statements(path) if isinstance(node, ast.ClassDef)}


@lru_cache(maxsize=8)
def _statements(path: Path) -> list[ast.stmt]:
    try:
        return ast.parse(path.read_bytes()).body
    except (OSError, SyntaxError, ValueError):
        return []


def _imported(statements: list[ast.stmt]) -> Iterator[str]:
    """Each part of each dotted name that is imported outside functions and classes."""
    for statement in statements:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for name in [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]:
                    yield from name.split(".")
