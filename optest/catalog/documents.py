"""YAML files read as people mean them, validated by pydantic, with errors that point at the line."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import pydantic
import yaml

from optest.catalog.typed_text import scalar, with_tuples_as_lists
from optest.errors import BadInput, unknown

Where = tuple[str | int, ...]
Schema = TypeVar("Schema", bound=pydantic.BaseModel)

# Far above any real file, and low enough to refuse an alias bomb at once.
_MOST_NODES = 200_000
_MOST_DEPTH = 40
_ALSO_CALLED = {"op": ("name", "op_type", "op_name", "operator")}


FormatOne = Annotated[Literal[1], pydantic.BeforeValidator(lambda given: 1 if given == "1" else given)]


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
            text = content.decode(json.detect_encoding(content))
            document._refuse_deep_nesting(text)
            text = with_tuples_as_lists(text)
            document._refuse_deep_nesting(text)
            root = yaml.compose(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise BadInput(f"{path}:{line}: not UTF-8 or UTF-16 text; save it as UTF-8") from None
        except OSError as error:
            raise BadInput(f"{path}: {error.strerror}") from None
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            cause = " ".join(filter(None, [error.problem, error.context]))
            if re.search(r"^ *\t", text, re.MULTILINE):
                cause += "; indent with spaces, not tabs"
            if re.search(r"^```", text, re.MULTILINE):
                cause += "; remove the ``` lines of Markdown"
            if re.search(r"(^ *|[:-])\xa0", text, re.MULTILINE):
                cause += "; the file has no-break spaces where YAML needs plain ones"
            raise BadInput(f"{path}:{mark.line + 1 if mark else 1}: not valid YAML: {cause}") from None
        except yaml.YAMLError as error:
            raise BadInput(f"{path}:1: not text: {str(error).splitlines()[0]}") from None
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

    def parse(
        self, schema: type[Schema], data: Any, where: Where = (), essential: Collection[str] | None = None
    ) -> Schema | None:
        """`data` as a `schema`, or None, with its problems noted.

        Given the `essential` keys, it reads on past problems elsewhere, so that all are reported at once.
        """
        if not isinstance(data, dict):
            self.complain(where, f"expected a mapping with keys such as {next(iter(schema.model_fields))}")
            return None
        try:
            return schema.model_validate(data)
        except pydantic.ValidationError as failure:
            errors = failure.errors()
        repaired, unused = dict(data), [key for key in schema.model_fields if key not in data]
        for error in sorted(errors, key=lambda error: error["type"] != "extra_forbidden"):
            key, here = str(error["loc"][0]) if error["loc"] else "", (*where, *error["loc"])
            if error["type"] == "extra_forbidden":
                meant = [word for word in unused if key.lower() in _ALSO_CALLED.get(word, ())]
                hint = f"unknown key {key!r}; did you mean {meant[0]}?" if meant else None
                self.complain(here, hint or unknown("key", key, schema.model_fields))
                value = repaired.pop(key)
                repaired |= dict.fromkeys(meant or get_close_matches(key.lower(), unused, n=1), value)
            elif error["type"] != "missing" or len(error["loc"]) > 1:
                self.complain(here, f"{key}: {error['msg'].removeprefix('Value error, ')}")
                repaired.pop(key, None)
            elif key not in repaired:
                self.complain(here, f"the key {key!r} is missing")
        if essential is None or any(key in data and key not in repaired for key in essential):
            return None
        try:
            return schema.model_validate(repaired)
        except pydantic.ValidationError:
            return None

    def _refuse_deep_nesting(self, text: str) -> None:
        # The C composer recurses, and would overflow the stack.
        depth = 0
        for event in yaml.parse(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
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
            try:
                return node.value if node.style else scalar(node.value)
            except ValueError as error:
                self.problems.append((line, str(error)))
                return 0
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
