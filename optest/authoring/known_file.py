"""A known-issues file in today's format and with new entries. Its comments and layout stay as they were."""

import codecs
import json
import os
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from optest.runner.known import FORMAT

Entry = Mapping[str, Any]
_WIDTH = 104


def empty(version: str = "") -> str:
    return f"format: {FORMAT}\n" + f"seen_on: {json.dumps(version)}\n" * bool(version) + "issues:\n"


def upgraded(text: str) -> str:
    """Each entry excuses just what it did."""
    root = yaml.compose(text)
    assert isinstance(root, yaml.MappingNode)
    values = {key.value: (key, value) for key, value in root.value}
    edits = {
        (key.start_mark.index, key.end_mark.index): text[key.start_mark.index : key.end_mark.index].replace(
            "pattern", "patterns"
        )
        for key in _keys(values["issues"][1], "pattern")
    }
    if "format" in values:
        edits[values["format"][1].start_mark.index, values["format"][1].end_mark.index] = str(FORMAT)
    else:
        first = root.value[0][0].start_mark
        gap = ", " if root.flow_style else _newline(text) + " " * first.column
        edits[first.index, first.index] = f"format: {FORMAT}{gap}"
    for (start, end), new in sorted(edits.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _keys(node: yaml.Node, name: str) -> Iterator[yaml.Node]:
    for item in node.value if isinstance(node, yaml.CollectionNode) else ():
        if isinstance(item, tuple) and item[0].value == name:
            yield item[0]
        yield from _keys(item[1] if isinstance(item, tuple) else item, name)


def with_entries(text: str, new: Sequence[Entry]) -> str:
    root, newline = yaml.compose(text), _newline(text)
    assert isinstance(root, yaml.MappingNode)
    key, issues = next(pair for pair in root.value if pair[0].value == "issues")
    entries = issues.value if isinstance(issues, yaml.SequenceNode) else []
    if not new:
        return text
    if root.flow_style or (entries and issues.flow_style):
        flow = ",".join(f"{newline}  {json.dumps(entry, ensure_ascii=False)}" for entry in new)
        if not entries:
            return f"{text[: issues.start_mark.index]} [{flow}]{text[issues.end_mark.index :]}"
        at = issues.end_mark.index - 1
        return f"{text[:at]}{'' if _last_token(text, at) is yaml.FlowEntryToken else ','}{flow}{text[at:]}"
    if entries:
        dashes = (t for t in yaml.scan(text) if isinstance(t, yaml.BlockEntryToken))
        indent = next(t.start_mark.column for t in dashes if t.start_mark.index > key.end_mark.index)
        at = issues.end_mark.index
        at -= issues.end_mark.column if text[at:].strip() else 0
    else:
        # `[]` or `null` makes way, and a comment beside it stays.
        text = text[: issues.start_mark.index] + text[issues.end_mark.index :]
        indent, at = key.start_mark.column + 2, text.find("\n", issues.start_mark.index) + 1 or len(text)
    blocks = textwrap.indent("\n".join(map(_block, new)), " " * indent).replace("\n", newline)
    return text[:at] + newline * (not text[:at].endswith("\n")) + blocks + text[at:]


def _block(entry: Entry) -> str:
    """Lists of words take a line, and patterns that do not fit one take a line each."""
    lines = []
    for key, value in entry.items():
        short = len(f"{key}: {value}") < _WIDTH and isinstance(value, list)
        spelt = yaml.safe_dump(
            {key: value}, default_flow_style=None if short else False, width=_WIDTH, allow_unicode=True
        )
        lines.append(spelt.replace("\n- ", "\n  - "))
    return "- " + textwrap.indent("".join(lines), "  ")[2:]


def update(path: Path, entries: Sequence[Entry], version: str) -> None:
    content = path.read_bytes() if path.exists() else empty(version).encode()
    encoding = json.detect_encoding(content)
    # Python writes UTF-16 in this machine's byte order, so a mark is kept as a character instead.
    if encoding == "utf-16":
        encoding = "utf-16-le" if content.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    text = content.decode(encoding)
    mark = "\ufeff" * text.startswith("\ufeff")
    updated = (mark + with_entries(upgraded(text.removeprefix(mark)), entries)).encode(encoding)
    if path.exists() and updated == content:
        return
    # Written beside it first, so that a full disk cannot cost the author's entries.
    target = path.resolve()
    pending = target.with_name(f".{target.name}.{os.getpid()}")
    pending.write_bytes(updated)
    os.replace(pending, target)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _last_token(text: str, before: int) -> type:
    return [type(token) for token in yaml.scan(text) if token.end_mark.index <= before][-1]
