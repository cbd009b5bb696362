"""What a file's bytes show without a YAML parser, which the plugin must not load in every project."""

import codecs
import re

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TOP_LEVEL_KEY = re.compile(r"""(?:^|\r)["']?(\w+)["']?[ \t]*:""", re.MULTILINE)


def encoding_of(content: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero half of its first character.
    return "utf-16-be" if content[:1] == b"\0" else "utf-16-le" if content[1:2] == b"\0" else "utf-8"


def top_level_keys(content: bytes) -> set[str]:
    return set(_TOP_LEVEL_KEY.findall(content.decode(encoding_of(content), "replace")))
