"""From a `--backend` string to a Backend."""

import traceback
from importlib.metadata import entry_points
from pathlib import Path

from optest.backends.array_api import ArrayApiBackend
from optest.backends.base import Backend
from optest.errors import BadInput, describe, unknown
from optest.importing import import_place, split_target

_DISTRIBUTIONS = {
    "mlx": '"mlx[cpu]"',
    "torch": "torch",
    "triton": "triton",
    "jax": "jax",
    "paddle": "paddlepaddle",
    "onnxruntime": "onnxruntime onnx",
}
_ARRAY_API = "array-api:"


def load_backend(target: str, device: str | None, seat: int | None = None) -> Backend:
    """`seat` is the worker's number on its machine."""
    try:
        backend = _find(target)
    except BadInput as error:
        raise BadInput(f"backend {target}: {error}") from None
    except (Exception, SystemExit) as error:
        raise BadInput(f"backend {target} failed to load: {_explain(error)}") from None
    if device is not None:
        try:
            choices = backend.devices(device) if seat is not None and ":" not in device else ()
            backend.use_device(choices[(seat or 0) % len(choices)] if len(choices) > 1 else device)
        except Exception as error:
            raise BadInput(f"backend {target} cannot use the device {device!r}: {describe(error)}") from None
    return backend


def _find(target: str) -> Backend:
    if target.startswith(_ARRAY_API):
        return _as_built_in(ArrayApiBackend(import_place(target.removeprefix(_ARRAY_API), Path.cwd())))
    installed = entry_points(group="optest.backends")
    place, attribute = split_target(installed[target].value if target in installed.names else target)
    if not attribute and not place.endswith(".py") and target not in installed.names:
        forms = "Or give array-api:MODULE, package.module:attribute, or file.py."
        raise BadInput(f"{unknown('backend', target, installed.names)}\n{forms}")
    names = vars(import_place(place, Path.cwd()))
    backends = [name for name, value in names.items() if isinstance(value, Backend)]
    if not attribute and "backend" not in names and len(backends) != 1:
        found = f"several; name one, as in {place}:{backends[0]}" if backends else "none"
        raise BadInput(f"expected one optest.Backend in {place}, and found {found}")
    attribute = attribute or ("backend" if "backend" in names else backends[0])
    if attribute not in names:
        raise BadInput(unknown("attribute", attribute, backends))
    backend = names[attribute]() if callable(names[attribute]) else names[attribute]
    if not isinstance(backend, Backend):
        raise BadInput(f"{attribute} is a {type(backend).__name__}, not an optest.Backend")
    return _as_built_in(backend) if place.startswith("optest.") else backend


def _as_built_in(backend: Backend) -> Backend:
    """Its user has no adapter to edit."""
    backend._built_in = True
    return backend


def _explain(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name in _DISTRIBUTIONS:
        return (
            f"{error.name} is not installed. Install it with\n  pip install {_DISTRIBUTIONS[error.name]}\n"
            f'or, in a clone of optest,\n  pip install ".[{error.name}]"'
        )
    if isinstance(error, SyntaxError):
        return f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}"
    package = str(Path(__file__).parent.parent)
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith((package, "<"))
    ]
    frames = [frame for frame in frames if "importlib" not in frame.filename]
    places = [f"{frame.filename}:{frame.lineno}" for frame in frames[:1] + frames[1:][-1:]]
    return ": ".join([*filter(None, [" -> ".join(places)]), describe(error)])
