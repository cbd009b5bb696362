"""New projects and specs that work as they are written."""

import keyword
import re
from pathlib import Path

import jinja2

from optest.errors import BadInput
from optest.ids import slug

_TEMPLATES = Path(__file__).with_name("templates")
_BUILT_IN = ("numpy", "torch", "jax", "paddle", "optest")


def new_backend(name: str, folder: Path) -> list[Path]:
    if not re.fullmatch(r"[A-Za-z]([A-Za-z0-9_-]*[A-Za-z0-9])?", name):
        raise BadInput(
            f"{name!r} cannot name a package: use ASCII letters, digits, - and _, and begin with a letter"
        )
    if name.lower() in _BUILT_IN:
        raise BadInput(f"the name {name} is taken by a built-in backend; try my-{name}")
    # The suffix keeps it clear of the kernels' own package, which is likely to have the plain name.
    package = f"{name.lower().replace('-', '_')}_optest"
    files = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        f"{package}/__init__.py": "adapter.py",
        f"{package}/known_issues.yaml": "known_issues.yaml",
        ".github/workflows/optest.yml": "workflow.yml",
    }
    return _write(
        {folder / name / path: f"backend/{template}" for path, template in files.items()},
        name=name,
        package=package,
    )


def new_op(name: str, folder: Path) -> list[Path]:
    function = re.sub(r"[.-]", "_", name)
    if slug(name) != name or not function.isidentifier() or keyword.iskeyword(function):
        raise BadInput(
            f"{name!r} cannot name an op and its reference: use letters, digits and _, with a letter first"
        )
    # As plain NAME.py, the reference of an op called `select` or `random` would hide Python's own module.
    files = {folder / f"{name}.yaml": "op/spec.yaml", folder / f"{function}_reference.py": "op/reference.py"}
    return _write(files, name=name, function=function)


def _write(files: dict[Path, str], **words: str) -> list[Path]:
    if present := [str(path) for path in files if path.exists()]:
        raise BadInput(f"nothing was written, as this is there already: {', '.join(present)}")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    for path, template in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(templates.get_template(f"{template}.jinja").render(words), encoding="utf-8")
    return list(files)
