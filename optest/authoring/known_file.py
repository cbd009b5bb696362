"""New entries for a known-issues file, with every character of what it held left as it was."""

import codecs
import json
import os
from collections.abc import Sequence
from pathlib import Path

import yaml

from optest.authoring.drafts import Draft

EMPTY = "format: 1\nissues:\n"


def with_drafts(text: str, drafts: Sequence[Draft]) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    root = yaml.compose(text)
    assert root is not None
    key, issues = next(pair for pair in root.value if pair[0].value == "issues")
    entries = issues.value if isinstance(issues, yaml.SequenceNode) else []
    if entries and issues.flow_style:
        flow = [
            ", ".join(f"{name}: {value}" for name, value in _quoted_fields(draft).items()) for draft in drafts
        ]
        at = issues.end_mark.index - 1
        comma = "" if _last_token(text, at) is yaml.FlowEntryToken else ","
        return f"{text[:at]}{comma}{','.join(f'{newline}  {{{entry}}}' for entry in flow)}{text[at:]}"
    if entries:
        dash = next(
            t
            for t in yaml.scan(text)
            if isinstance(t, yaml.BlockEntryToken) and t.start_mark.index > key.end_mark.index
        )
        indent, at = dash.start_mark.column, issues.end_mark.index
        at -= issues.end_mark.column if text[at:].strip() else 0
    else:
        # `[]` or `null` makes way, and a comment beside it stays.
        text = text[: issues.start_mark.index] + text[issues.end_mark.index :]
        indent, at = key.start_mark.column + 2, text.find("\n", issues.start_mark.index) + 1 or len(text)
    lines = [
        f"{' ' * indent}{'  ' if number else '- '}{name}: {value}{newline}"
        for draft in drafts
        for number, (name, value) in enumerate(draft.fields().items())
    ]
    return text[:at] + newline * (not text[:at].endswith("\n")) + "".join(lines) + text[at:]


def add_to(path: Path, drafts: Sequence[Draft]) -> None:
    content = path.read_bytes() if path.exists() else EMPTY.encode()
    encoding = json.detect_encoding(content)
    # Python writes UTF-16 in this machine's byte order, so a mark is kept as a character instead.
    if encoding == "utf-16":
        encoding = "utf-16-le" if content.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    text = content.decode(encoding)
    mark = "\ufeff" * text.startswith("\ufeff")
    updated = (mark + with_drafts(text.removeprefix(mark), drafts)).encode(encoding)
    # Written beside it first, so that a full disk cannot cost the author's entries.
    target = path.resolve()
    pending = target.with_name(f".{target.name}.{os.getpid()}")
    pending.write_bytes(updated)
    os.replace(pending, target)


def _quoted_fields(draft: Draft) -> dict[str, str]:
    return draft.fields() | {"pattern": f'"{draft.pattern}"'}


def _last_token(text: str, before: int) -> type:
    return [type(token) for token in yaml.scan(text) if token.end_mark.index <= before][-1]
