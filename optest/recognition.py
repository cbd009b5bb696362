"""Which YAML files are meant as specs. It needs no parser, so a spec that does not parse is reported too."""

import json
import re

_KEY = re.compile(r"""^([ \t{]*)["']?(\w+)["']?[ \t]*:""")
_NAMING = {"op", "extends"}
# Workflows and actions have `inputs` and `outputs` too, but none of these.
_TELLING = {"reference", "cases", "family", "dtypes", "grad", "attrs"}


def top_level_keys(content: bytes) -> set[str]:
    """In lower case."""
    lines = content.decode(json.detect_encoding(content), "replace").splitlines()
    keys = [(len(match[1]), match[2].lower()) for match in map(_KEY.match, lines) if match]
    outermost = min(keys, default=(0,))[0]
    return {key for indent, key in keys if indent == outermost}


def lists_unchecked_calls(content: bytes) -> bool:
    """The file in which `optest record` names the calls that its specs leave out."""
    return top_level_keys(content) == {"unchecked_calls"}


def is_spec(content: bytes, expected: bool = True) -> bool:
    """Other tools have a top-level `op` too, so where no spec is `expected` it takes more evidence."""
    keys = top_level_keys(content)
    evidence = len(keys & {*_TELLING, "inputs"})
    if keys & _NAMING:
        return evidence > 0 or (expected and "op" in keys)
    return evidence >= 2 if expected else evidence >= 3 or {"reference", "inputs"} <= keys
