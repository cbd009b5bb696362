"""How a process ended, in words."""

import signal
import sys

_ABORTED_ON_WINDOWS = 3
_WINDOWS_EXCEPTIONS = {
    0x80000002: "misaligned access",
    0x80000003: "breakpoint",
    0xC0000005: "access violation",
    0xC0000006: "page error",
    0xC0000017: "out of memory",
    0xC000001D: "illegal instruction",
    0xC0000094: "integer division by zero",
    0xC0000095: "integer overflow",
    0xC00000FD: "stack overflow",
    0xC0000135: "DLL not found",
    0xC0000374: "heap corruption",
    0xC0000409: "abort, or a stack buffer overrun",
    0xE06D7363: "uncaught C++ exception",
}


def cause_of(code: int | None) -> str:
    if code is None:
        return "Its process was lost."
    if code < 0:
        name = next((known.name for known in signal.Signals if known == -code), f"signal {-code}")
        return f"Its process was killed by {name} ({signal.strsignal(-code)})."
    # Only Windows has codes of over a byte.
    if code >= 2**31:
        meaning = f" ({_WINDOWS_EXCEPTIONS[code]})" if code in _WINDOWS_EXCEPTIONS else ""
        return f"Its process was ended by exception 0x{code:08X}{meaning}."
    aborted = sys.platform == "win32" and code == _ABORTED_ON_WINDOWS
    return f"Its process exited with status {code}{', as abort() does' * aborted}."
