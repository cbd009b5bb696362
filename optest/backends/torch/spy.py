"""Runs inside a program under `optest record`, and logs each distinct call that it makes.

It is loaded by its path and needs only PyTorch, as the program may have an environment of its own.
A call is logged before it runs, so a crash loses nothing.
"""

import atexit
import contextlib
import ctypes
import functools
import hashlib
import inspect
import json
import math
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import torch
from torch.utils._python_dispatch import TorchDispatchMode, _get_current_dispatch_mode, _pop_mode_temporarily

_Key = torch._C.DispatchKey
_COMPOSITE = "CompositeImplicitAutograd"
_DEVICES = ("CPU", "CUDA", "MPS", "XPU", "PrivateUse1")
_PLAIN = (torch.Tensor, torch.nn.Parameter)
_INTERNAL = (os.path.dirname(torch.__file__) + os.sep, __file__, "<frozen")
# Schedules make a new number at every step, and a loop would never stop giving new calls.
_MOST_VARIANTS, _MOST_STEPS = 8, 2
# Of an offset only the alignment matters, and a loop over rows gives a new one each time.
_ALIGNMENT = 16
_SAMPLE = 2**14
_LEAST_SHARE, _HIGHEST_MASK = 0.01, -1e4
_LIKE_THEIR_NUMBERS = ("aten.arange", "aten.full", "aten.randint", "aten.randperm")
# Under a mode these compute their vectors too, which changes the last bits of their values.
_SHY = ("linalg_eigvals", "linalg_eigvalsh", "linalg_svdvals")
_REPEAT = "repeat"
"""In place of an id, for a call that was not logged, and whose parts are not either."""


class _Thread(threading.local):
    within: str | None = None
    """The id of the composite call that is running."""


def _name_of(dtype: Any) -> str:
    return str(dtype).removeprefix("torch.")


def _oddity(tensor: Any) -> str | None:
    if tensor.is_nested or tensor.is_quantized:
        return "nested" if tensor.is_nested else "quantized"
    return None if tensor.layout == torch.strided else _name_of(tensor.layout)


def _form(tensor: Any) -> dict[str, Any]:
    if odd := _oddity(tensor):
        return {"odd": odd}
    return {
        "shape": tuple(tensor.shape),
        "dtype": _name_of(tensor.dtype),
        "strides": None if tensor.is_contiguous() else tensor.stride(),
        "offset": tensor.storage_offset() % _ALIGNMENT,
        "grad": tensor.requires_grad and torch.is_grad_enabled(),
    }


def _encoded(value: Any, tensor: Callable[[Any], Any], number: Callable[[float], Any] = float) -> Any:
    if isinstance(value, torch.Tensor):
        return tensor(value)
    if isinstance(value, list | tuple):
        return [_encoded(item, tensor, number) for item in value]
    if isinstance(value, float):
        return number(value)
    if isinstance(value, complex):
        return {"complex": [number(value.real), number(value.imag)]}
    if isinstance(value, torch.dtype):
        return _name_of(value)
    return value if isinstance(value, int | str) else None


def _tensors(values: Any) -> Iterator[Any]:
    for value in values:
        if isinstance(value, torch.Tensor):
            yield value
        elif isinstance(value, list | tuple):
            yield from _tensors(value)


def _statistics(tensor: Any) -> dict[str, Any]:
    """Of a sample. Zeros, masks and what is not finite are counted apart from the rest."""
    flat = tensor.reshape(-1)
    step = -(-flat.numel() // _SAMPLE)
    while math.gcd(step, flat.numel()) > 1:
        step += 1
    sample = flat[::step].cpu()
    mixed = []
    if sample.is_complex():
        rest = torch.cat([sample.real, sample.imag]).double()
        rest = rest[rest.isfinite()]
    elif sample.is_floating_point():
        rest = sample.double()
        lowest = rest.nan_to_num(0, 0, 0).min().item()
        for value in (math.nan, math.inf, -math.inf, 0.0, *[lowest] * (lowest <= _HIGHEST_MASK)):
            found = rest.isnan() if math.isnan(value) else rest == value
            count = int(found.sum())
            if count > (max(1, _LEAST_SHARE * sample.numel()) if math.isfinite(value) else 0):
                mixed.append([value, count / sample.numel()])
                rest = rest[~found]
    else:
        rest = sample.long()
    if not rest.numel():
        value = min(mixed, key=lambda pair: (pair[0] != 0, -pair[1]))[0] if mixed else math.nan
        return {"low": value, "high": value, "mixed": [pair for pair in mixed if pair[0] is not value]}
    low, high = rest.min().item(), rest.max().item()
    # Scaled, as the squares of large values overflow.
    scale = float(max(abs(low), abs(high))) or 1.0
    scaled = rest.double() / scale
    return {
        "low": low,
        "high": high,
        "mean": scaled.mean().item() * scale,
        "deviation": scaled.std(correction=0).item() * scale,
        "mixed": mixed,
        "at_ends": [(rest == end).double().mean().item() for end in (low, high)],
    }


def _place() -> str:
    frame: Any = sys._getframe()
    while frame and frame.f_code.co_filename.startswith(_INTERNAL):
        frame = frame.f_back
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""


@contextlib.contextmanager
def _unobserved() -> Iterator[None]:
    with torch._C._DisableTorchDispatch(), torch._C.DisableTorchFunction(), torch.no_grad():
        yield


@functools.cache
def _parameters(op: Any) -> tuple[str, list[Any], dict[str, Any]]:
    """Its name, and the defaults of its positional and its keyword arguments."""
    arguments = [argument for argument in op._schema.arguments if not argument.is_out]
    return (
        op._schema.name.replace("::", "."),
        [argument.default_value for argument in arguments if not argument.kwarg_only],
        {argument.name: argument.default_value for argument in arguments if argument.kwarg_only},
    )


@functools.cache
def _only_composite(op: Any, device: str) -> bool:
    """Whether this device runs it as other ops."""
    if not torch._C._dispatch_has_kernel(op.name()):
        return False
    has = functools.partial(torch._C._dispatch_has_kernel_for_dispatch_key, op.name())
    own = (device, f"Autograd{device}", "CompositeExplicitAutograd")
    return bool(has(_COMPOSITE)) and not any(map(has, own))


def _decomposes(op: Any, args: Any) -> bool:
    with torch._C.DisableTorchFunction():
        if any(_oddity(tensor) for tensor in _tensors(args)):
            return False
        kinds = {tensor.device.type.upper() for tensor in _tensors(args)} or {"CPU"}
    return all(_only_composite(op, kind if kind in _DEVICES else "PrivateUse1") for kind in kinds)


def _in_backward_formula() -> bool:
    """PyTorch's own are checked as the gradients of their forward ops."""
    node = torch._C._current_autograd_node()
    return node is not None and not isinstance(node, torch.autograd.function.BackwardCFunction)


class Log:
    def __init__(self, folder: str, settings: dict[str, Any]) -> None:
        self._folder, self._settings = folder, settings
        self._variants: dict[str, set[str]] = {}
        self._thread, self._differentiated = _Thread(), False

    def run(self, op: Any, kernel: Callable[[], Any], args: Any, kwargs: Any, has_parts: bool) -> Any:
        name, positional, keywords = _parameters(op)
        given = [*args, *positional[len(args) :]]
        keywords = {key: kwargs.get(key, default) for key, default in keywords.items()}
        if name.startswith("aten._foreach_"):
            count = min(len(value) for value in given if isinstance(value, list | tuple))
            rows = ([v[at] if isinstance(v, list | tuple) else v for v in given] for at in range(count))
            ids = [self._note(name.replace("_foreach_", ""), row, keywords) for row in rows]
            return self._around(ids, kernel, False, lambda results: results or given[0])
        if keywords.get("dtype", "") is None and not any(True for _ in _tensors(given)):
            counted = name in _LIKE_THEIR_NUMBERS and float not in map(type, given)
            keywords["dtype"] = None if counted else torch.get_default_dtype()
        return self._around([self._note(name, given, keywords, has_parts)], kernel, has_parts, lambda y: [y])

    def step(
        self, name: str, rows: list[list[Any]], options: dict[str, Any], kernel: Callable[[], Any]
    ) -> Any:
        """An optimiser's step is a call for each parameter."""
        ids = [self._note(name, row, options, True, _MOST_STEPS) for row in rows]
        return self._around(ids, kernel, True, lambda _: rows)

    def name(self, name: str) -> None:
        self._note(name, [], {})

    def _around(
        self, ids: list[str], kernel: Callable[[], Any], has_parts: bool, each: Callable[[Any], Any]
    ) -> Any:
        """`each` gives the outputs of each id, from the kernel's result."""
        logged, outer = [id for id in ids if id != _REPEAT], self._thread.within
        if has_parts:
            self._thread.within = logged[0] if logged else _REPEAT
        try:
            result = kernel()
        except Exception:
            for id in logged:
                self._write({"raised": id})
            raise
        finally:
            self._thread.within = outer
        for id, outputs in zip(ids, each(result), strict=False) if self._settings["results"] else ():
            if id != _REPEAT:
                self._write({"returned": id, "outputs": _encoded([outputs], self._whole)})
        return result

    def backward(self) -> None:
        if not self._differentiated:
            self._differentiated = True
            self._write({"backward": True})

    def _note(
        self,
        name: str,
        args: list[Any],
        keywords: dict[str, Any],
        has_parts: bool = False,
        most: int = _MOST_VARIANTS,
    ) -> str:
        within = self._thread.within
        if _in_backward_formula() or within == _REPEAT or name in self._settings["ignored"]:
            return _REPEAT
        values = [*args, *keywords.values()]
        with torch._C.DisableTorchFunction():
            if any(type(tensor) not in _PLAIN or tensor.is_meta for tensor in _tensors(values)):
                return _REPEAT
            numbers: list[float] = []
            signature = repr((name, within, _encoded(values, _form, numbers.append)))
        variants = self._variants.setdefault(signature, set())
        if repr(numbers) in variants or len(variants) >= most:
            return _REPEAT
        variants.add(repr(numbers))
        id = hashlib.sha256(f"{signature}{numbers}".encode()).hexdigest()[:16]
        line: dict[str, Any] = {
            "id": id,
            "name": name,
            "within": within,
            "has_parts": has_parts,
            "place": _place(),
        }
        kept = self._settings["kept"].get(name, ())

        def described(key: int | str, value: Any) -> Any:
            return _encoded(value, self._whole if self._settings["real"] or key in kept else self._summary)

        try:
            line["args"] = [described(at, value) for at, value in enumerate(args)]
            line["keywords"] = {key: described(key, value) for key, value in keywords.items()}
        except Exception as error:
            # The program must go on as it would have.
            line |= {"args": [], "keywords": {}, "problem": str(error).partition("\n")[0]}
        self._write(line)
        return id

    def _summary(self, tensor: Any) -> dict[str, Any]:
        with torch._C.DisableTorchFunction():
            form = _form(tensor)
        with _unobserved():
            if "odd" in form or not tensor.numel():
                return form
            if tensor.is_cuda and torch.cuda.is_current_stream_capturing():
                raise RuntimeError("its inputs cannot be read while a CUDA graph is captured")
            return form | _statistics(tensor)

    def _whole(self, tensor: Any) -> dict[str, Any]:
        summary = self._summary(tensor)
        with _unobserved():
            if "odd" in summary or not 0 < tensor.numel() <= self._settings["most_elements"]:
                return summary
            dense = tensor.cpu().resolve_conj().resolve_neg().contiguous()
            content = (ctypes.c_char * dense.nbytes).from_address(dense.data_ptr())
            path = os.path.join(self._folder, f"{hashlib.sha256(content).hexdigest()[:32]}.bytes")
            if not os.path.exists(path):
                with open(partial := f"{path}.{os.getpid()}.{threading.get_ident()}", "wb") as file:
                    file.write(content)
                os.replace(partial, path)
        return summary | {"file": path}

    def _write(self, line: dict[str, Any]) -> None:
        # A worker may outlive the recording, and with it the folder.
        path = os.path.join(self._folder, f"{os.getpid()}.calls")
        with contextlib.suppress(FileNotFoundError), open(path, "ab", buffering=0) as file:
            file.write(f"{json.dumps(line)}\n".encode())


@contextlib.contextmanager
def _with_lazy_bits() -> Iterator[None]:
    """A mode runs with these keys off, and a kernel that conjugates inside would compute something else."""
    allow = torch._C._SetExcludeDispatchKeyGuard
    with allow(_Key.Conjugate, False), allow(_Key.Negative, False), allow(_Key.ZeroTensor, False):
        yield


class _Watch(TorchDispatchMode):  # type: ignore[misc]
    """Sees the calls that reach a device. A function mode would turn PyTorch's fast paths off."""

    supports_higher_order_operators = True

    @classmethod
    def ignore_compile_internals(cls) -> bool:
        """Otherwise `torch.compile` would run its function eagerly, or raise."""
        return True

    def __init__(self, log: Log, composites: frozenset[Any]) -> None:
        super().__init__()
        self._log, self._composites = log, composites

    def __torch_dispatch__(self, op: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if not isinstance(op, torch._ops.OpOverload):
            self._log.name(f"higher_order.{op.name()}")
            return op(*args, **kwargs)
        if any(kind not in _PLAIN for kind in types):
            # A subclass then makes its calls on plain tensors, unless a tracer's mode is to handle it.
            return op(*args, **kwargs) if torch._C._len_torch_dispatch_stack() else NotImplemented

        def whole() -> Any:
            return op(*args, **kwargs)

        def in_parts() -> Any:
            with self:
                return op._op_dk(_Key.CompositeImplicitAutograd, *args, **kwargs)

        with _with_lazy_bits():
            # In inference mode nothing has taken a composite op apart by now.
            if op.overloadpacket.__name__ in _SHY or not _decomposes(op, args):
                return self._log.run(op, whole, args, kwargs, has_parts=False)
            if op in self._composites:
                return self._log.run(op, in_parts, args, kwargs, has_parts=True)
            return in_parts()


def _without_the_watch() -> Any:
    alone = torch._C._len_torch_dispatch_stack() == 1 and isinstance(_get_current_dispatch_mode(), _Watch)
    return _pop_mode_temporarily() if alone else contextlib.nullcontext()


def _watch_composite(library: Any, log: Log, op: Any) -> None:
    """Autograd takes an op such as `linear` apart before any mode sees it, so this goes in its place."""

    def kernel(*args: Any, **kwargs: Any) -> Any:
        in_parts = functools.partial(op._op_dk, _Key.CompositeImplicitAutograd, *args, **kwargs)
        shy = op.overloadpacket.__name__ in _SHY
        with _without_the_watch() if shy else contextlib.nullcontext():
            return log.run(op, in_parts, args, kwargs, has_parts=not shy)

    for device in (device for device in _DEVICES if _only_composite(op, device)):
        library.impl(op, torch._disable_dynamo(kernel), f"Autograd{device}")


def _watch_optimiser(log: Log, name: str, lists: Sequence[str]) -> None:
    """Its functional form runs after any closure, and has the state as arguments."""
    module = sys.modules[f"torch.optim.{name}"]
    function = getattr(module, name)
    signature = inspect.signature(function)

    def plain(value: Any) -> Any:
        return value.item() if isinstance(value, torch.Tensor) else value

    @functools.wraps(function)
    def step(*args: Any, **kwargs: Any) -> Any:
        if torch.compiler.is_compiling():
            return function(*args, **kwargs)
        given = signature.bind(*args, **kwargs).arguments
        with _unobserved():
            columns = [given[key] for key in lists]
            columns += [list(map(plain, given["state_steps"]))] if "state_steps" in given else []
            options = {key: plain(value) for key, value in given.items() if not isinstance(value, list)}
        # Without momentum there are no buffers.
        rows = [[column[at] if column else None for column in columns] for at in range(len(columns[0]))]
        return log.step(f"optim.{name}", rows, options, lambda: function(*args, **kwargs))

    setattr(module, name, step)


def _watch_backward(log: Log, watch: Callable[[], _Watch]) -> None:
    """Some formulas round differently under a mode, so it is off, but for the program's own functions."""
    run, apply = torch.autograd._engine_run_backward, torch.autograd.function.BackwardCFunction.apply

    def unwatched(*args: Any, **kwargs: Any) -> Any:
        log.backward()
        with _without_the_watch():
            return run(*args, **kwargs)

    def watched(node: Any, *args: Any) -> Any:
        with contextlib.nullcontext() if torch._C._len_torch_dispatch_stack() else watch():
            return apply(node, *args)

    torch.autograd._engine_run_backward = torch._disable_dynamo(unwatched)
    torch.autograd.function.BackwardCFunction.apply = watched


def _watch_compiler(log: Log) -> None:
    """Its fused kernels make no calls, so the recording must say that there were some."""
    compile_graph = torch._TorchCompileInductorWrapper.__call__

    def noted(*args: Any, **kwargs: Any) -> Any:
        log.name("torch.compile")
        return compile_graph(*args, **kwargs)

    torch._TorchCompileInductorWrapper.__call__ = noted


def _watch_threads(watch: Callable[[], _Watch]) -> None:
    """A mode holds only in the thread that entered it."""
    start = threading.Thread._bootstrap_inner  # type: ignore[attr-defined]

    def watched(thread: threading.Thread) -> None:
        with watch():
            start(thread)

    threading.Thread._bootstrap_inner = watched  # type: ignore[attr-defined]


def install(folder: str, settings: dict[str, Any]) -> None:
    log = Log(folder, settings | {"ignored": frozenset(settings["ignored"])})
    names = (name.partition(".") for name in (*settings["composites"], *_SHY))
    found = (getattr(getattr(torch.ops.aten, name, None), form or "default", None) for name, _, form in names)
    composites = frozenset(filter(None, found))
    library = torch.library.Library("aten", "IMPL")
    for op in composites:
        _watch_composite(library, log, op)
    if settings["composites"]:
        _watch_optimiser(log, "adam", ("params", "grads", "exp_avgs", "exp_avg_sqs"))
        _watch_optimiser(log, "sgd", ("params", "d_p_list", "momentum_buffer_list"))
    new_watch = functools.partial(_Watch, log, composites)
    _watch_backward(log, new_watch)
    _watch_compiler(log)
    _watch_threads(new_watch)
    watch = new_watch().__enter__()

    # This also keeps the library alive, without which its kernels would go.
    @atexit.register
    def uninstall() -> None:
        if torch._C._len_torch_dispatch_stack():
            watch.__exit__(None, None, None)
        library._destroy()
