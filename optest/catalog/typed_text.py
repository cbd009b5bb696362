"""Text as people type it: unquoted words by Python's rules, and tuples in parentheses."""

import re
from typing import Any

import yaml

_DECIMAL = r"(\d[\d_]*\.?[\d_]*|\.\d+)(e[-+]?\d+)?"
_NUMBER = rf"({_DECIMAL}|inf(inity)?|nan)"
_NUMBER_FORMS: tuple[tuple[re.Pattern[str], Any], ...] = (
    (re.compile(r"[-+]?\d[\d_]*"), int),
    (re.compile(r"[-+]?0x[0-9a-f]+"), lambda text: int(text, 16)),
    (re.compile(rf"[-+]?{_NUMBER}"), float),
    (re.compile(r"[-+]?\.(inf|nan)"), lambda text: float(text.replace(".", ""))),
    (re.compile(rf"\(?([-+]?{_NUMBER} ?(?=[-+]))?[-+]? ?{_NUMBER}j\)?"), complex),
)
_MAY_HOLD_A_TUPLE = re.compile(r"[:\[,-]\s*\(")
_TUPLE = re.compile(r"\([\w.+\-,()\s]*\)")
_TWO_WORDS = re.compile(r"\w\s+\w")


def scalar(text: str) -> Any:
    """YAML 1.1 would read 1e-5 as text and 010 as 8. Raises ValueError for a number that no float holds."""
    lowered = text.lower()
    if lowered in ("", "~", "null") or text == "None":
        return None
    if lowered in ("true", "false"):
        return lowered == "true"
    for form, convert in _NUMBER_FORMS:
        if form.fullmatch(lowered):
            digits = lowered.replace("_", "").replace(" ", "")
            size = complex(digits) if convert in (int, float, complex) else 0j
            if "inf" not in digits and float("inf") in (abs(size.real), abs(size.imag)):
                raise ValueError(f"{text[:24]} is beyond the range of float64; write inf if you mean that")
            return convert(digits)
    return text


def with_tuples_as_lists(text: str) -> str:
    """Inside brackets and braces, YAML would split `(2, 3)` at its comma. Lines and columns stay."""
    if not _MAY_HOLD_A_TUPLE.search(text):
        return text
    characters, start, depth = list(text), 0, 0
    for token in yaml.scan(text):
        if isinstance(token, yaml.ScalarToken) and token.plain and (depth > 0 or token.value.startswith("(")):
            start = start if depth > 0 else token.start_mark.index
            depth = max(depth, 0) + token.value.count("(") - token.value.count(")")
            typed = text[start : token.end_mark.index]
            if depth == 0 and _TUPLE.fullmatch(typed) and not _TWO_WORDS.search(typed):
                characters[start : token.end_mark.index] = _bracketed(typed)
        elif not isinstance(token, yaml.FlowEntryToken):
            depth = 0
    return "".join(characters)


def _bracketed(typed: str) -> str:
    """Parentheses around a complex number stay. Those around one other value make a list of it."""
    characters, opened = list(typed), []
    for at, character in enumerate(typed):
        if character == "(":
            opened.append(at)
        elif character == ")":
            if not opened or (len(opened) == 1 and at < len(typed) - 1):
                return typed
            start = opened.pop()
            if "," in typed[start:at] or not typed[start:at].rstrip().lower().endswith("j"):
                characters[start], characters[at] = "[", "]"
    return "".join(characters)
