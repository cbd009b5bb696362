"""YAML files read as people mean them, validated by pydantic, with errors that point at the line."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import pydantic
import yaml

from optest.errors import BadInput, unknown

Where = tuple[str | int, ...]
Schema = TypeVar("Schema", bound=pydantic.BaseModel)

# Far above any real file, and low enough to refuse an alias bomb at once.
_MOST_NODES = 200_000
_MOST_DEPTH = 40

_DECIMAL = r"(\d[\d_]*\.?[\d_]*|\.\d+)(e[-+]?\d+)?"
_NUMBER = rf"({_DECIMAL}|inf(inity)?|nan)"
_NUMBER_FORMS: tuple[tuple[re.Pattern[str], Any], ...] = (
    (re.compile(r"[-+]?\d[\d_]*"), int),
    (re.compile(r"[-+]?0x[0-9a-f]+"), lambda text: int(text, 16)),
    (re.compile(rf"[-+]?{_NUMBER}"), float),
    (re.compile(r"[-+]?\.(inf|nan)"), lambda text: float(text.replace(".", ""))),
    (re.compile(rf"\(?([-+]?{_NUMBER} ?(?=[-+]))?[-+]? ?{_NUMBER}j\)?"), complex),
)


class Strict(pydantic.BaseModel):
    model_config = pydantic.ConfigDict(extra="forbid", frozen=True)


@dataclass
class Document:
    """A file's data, the line of each part, and the problems found in it so far."""

    path: Path
    data: Any = None
    lines: dict[Where, int] = field(default_factory=dict)
    problems: list[tuple[int, str]] = field(default_factory=list)
    _nodes: int = 0

    @classmethod
    def read(cls, path: Path) -> "Document":
        document = cls(path)
        try:
            content = path.read_bytes()
            document._refuse_deep_nesting(content)
            root = yaml.compose(content, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            cause = " ".join(filter(None, [error.problem, error.context]))
            if re.search(rb"^ *\t", content, re.MULTILINE):
                cause += "; indent with spaces, not tabs"
            raise BadInput(f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {cause}") from None
        except yaml.YAMLError as error:
            raise BadInput(f"{path}: not UTF-8 or UTF-16 text: {str(error).splitlines()[0]}") from None
        if not isinstance(root, yaml.MappingNode):
            raise BadInput(f"{path}:1: expected `key: value` lines at the top level")
        document.data = document._build(root, ())
        return document

    def line(self, where: Where) -> int:
        while where and where not in self.lines:
            where = where[:-1]
        return self.lines.get(where, 1)

    def complain(self, where: Where, cause: str) -> None:
        self.problems.append((self.line(where), cause))

    def raise_problems(self) -> None:
        if self.problems:
            problems = sorted(set(self.problems))
            raise BadInput("\n".join(f"{self.path}:{line}: {cause}" for line, cause in problems))

    def parse(self, schema: type[Schema], data: Any, where: Where = ()) -> Schema | None:
        """`data` as a `schema`, or None with its problems noted."""
        if not isinstance(data, dict):
            self.complain(where, f"expected a mapping with keys such as {next(iter(schema.model_fields))}")
            return None
        try:
            return schema.model_validate(data)
        except pydantic.ValidationError as failure:
            for error in failure.errors():
                key = error["loc"][0] if error["loc"] else ""
                if error["type"] == "extra_forbidden":
                    cause = unknown("key", key, schema.model_fields)
                elif error["type"] == "missing" and len(error["loc"]) == 1:
                    cause = f"the key {key!r} is missing"
                else:
                    cause = f"{key}: {error['msg'].removeprefix('Value error, ')}"
                self.complain((*where, *error["loc"]), cause)
            return None

    def _refuse_deep_nesting(self, content: bytes) -> None:
        # The C composer recurses, and would overflow the stack.
        depth = 0
        for event in yaml.parse(content, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > _MOST_DEPTH:
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise BadInput(f"{self.path}:{line}: nested over {_MOST_DEPTH} deep")

    def _build(self, node: yaml.Node, where: Where, depth: int = 0) -> Any:
        line = node.start_mark.line + 1
        self._nodes += 1
        if self._nodes > _MOST_NODES or depth > _MOST_DEPTH:
            limits = f"{_MOST_NODES} values or {_MOST_DEPTH} levels"
            raise BadInput(f"{self.path}:{line}: with its aliases expanded, the file passes {limits}")
        self.lines.setdefault(where, line)
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _scalar(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self._build(item, (*where, i), depth + 1) for i, item in enumerate(node.value)]
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key_node, value_node in node.value:
            key, key_line = key_node.value, key_node.start_mark.line + 1
            if not isinstance(key, str):
                self.problems.append((key_line, "a key must be a word"))
            elif key == "<<":
                sources = self._build(value_node, where, depth + 1)
                for source in sources if isinstance(sources, list) else [sources]:
                    if isinstance(source, dict):
                        merged = source | merged
                    else:
                        self.problems.append((key_line, "only a mapping can be merged with <<"))
            elif key in own:
                self.problems.append((key_line, f"the key {key!r} appears twice"))
            else:
                self.lines[(*where, key)] = key_line
                own[key] = self._build(value_node, (*where, key), depth + 1)
        return merged | own


def _scalar(text: str) -> Any:
    """An unquoted word by Python's rules. YAML 1.1 would read 1e-5 as text and 010 as 8."""
    lowered = text.lower()
    if lowered in ("", "~", "null") or text == "None":
        return None
    if lowered in ("true", "false"):
        return lowered == "true"
    for form, convert in _NUMBER_FORMS:
        if form.fullmatch(lowered):
            return convert(lowered.replace("_", "").replace(" ", ""))
    if text.startswith("(") and text.endswith(")") and "(" not in text[1:]:
        return [_scalar(item.strip()) for item in text[1:-1].split(",") if item.strip()]
    return text
