"""Runs each tutorial's files and commands in an empty folder, and holds it to the output that it shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

from harness import ROOT

BLOCK = re.compile(r"^```(\w+)(?: (file|append)=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def commands_run(name, start, programs=None, done_already=()):
    programs = programs or Path(sys.executable).parent
    environment = {**os.environ, "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    page = ROOT / ("README.md" if name == "README" else f"docs/{name}.md")
    folder, output, commands = start, "", 0
    for language, how, path, body in BLOCK.findall(page.read_text(encoding="utf-8")):
        if how:
            with (folder / path).open("a" if how == "append" else "w") as file:
                file.write(body)
        elif language == "text":
            assert [line for line in body.splitlines() if line not in output] == [], output
        else:
            assert language == "sh", "a block of code that nothing runs"
            for line in body.splitlines():
                if line in done_already:
                    continue
                if line.startswith("cd "):
                    folder /= line.removeprefix("cd ")
                    continue
                done = subprocess.run(
                    line, shell=True, cwd=folder, env=environment, capture_output=True, text=True
                )
                output, commands = done.stdout + done.stderr, commands + 1
                assert done.returncode == line.endswith("# fails"), f"{line}\n{output}"
    return commands
