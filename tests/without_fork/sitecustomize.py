"""On PYTHONPATH, it takes from each Python what Windows lacks. It cannot give it what only Windows has."""

import faulthandler
import mmap
import os
import select
import signal
import socket
import subprocess
import sys
import types

import psutil

_POSIX_ONLY = {
    os: "fork forkpty killpg setsid setpgid getpgid wait set_blocking sched_getaffinity mkfifo",
    signal: "SIGKILL SIGHUP SIGUSR1 SIGUSR2 SIGBUS SIGALRM SIGSTOP SIGPIPE alarm setitimer pthread_kill",
    select: "poll epoll",
    socket: "send_fds recv_fds AF_UNIX",
    faulthandler: "register unregister",
    mmap: "MAP_PRIVATE MAP_SHARED MAP_ANON MAP_ANONYMOUS MAP_NORESERVE",
    psutil: "RLIMIT_AS",
}


class _Popen(subprocess.Popen):
    def __init__(self, *arguments, **options):
        assert not options.get("pass_fds") and not options.get("preexec_fn"), "not on Windows"
        super().__init__(*arguments, **options)


# These two have their own ways to kill on Windows.
subprocess.signal = psutil.signal = types.SimpleNamespace(**vars(signal))
subprocess.Popen = _Popen
for module, names in _POSIX_ONLY.items():
    for name in names.split():
        vars(module).pop(name, None)
sys.modules.update(dict.fromkeys(("resource", "fcntl", "termios")))
# Start-up code may print, and a spawned worker's stdout is its line.
print("Started without fork.", flush=True)
