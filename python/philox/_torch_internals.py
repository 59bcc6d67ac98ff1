"""Every use of PyTorch's private API, so that a new release has one file to be checked against."""

import ctypes
import inspect
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple, TypeVar

import torch
from torch import Tensor
from torch.autograd import forward_ad
from torch.utils import _python_dispatch

Function = TypeVar("Function", bound=Callable[..., Any])

_C: Any = torch._C

increment_versions = _C._increment_version
assert_on_device = torch._assert_async

# What torch.compile, checkpoint wrappers and FSDP insert into a module's path.
WRAPPER_NAMES = {"_orig_mod", "_checkpoint_wrapped_module", "_fsdp_wrapped_module"}


def version(tensor: Tensor) -> int:
    """A number that each write to `tensor` raises."""
    return int(tensor._version)


def split_factor(placement: object) -> int:
    """Into how many pieces a DTensor's dimension is cut before `placement` shards each."""
    return int(getattr(placement, "split_factor", 1))


def never_compile(function: Function) -> Function:
    """Like `torch.compiler.disable`, but with no wrapper to slow a call, and no slow import."""
    frames = _C._dynamo.eval_frame
    skip = frames._FrameAction.SKIP
    frames.set_code_exec_strategy(function.__code__, frames._FrameExecStrategy(skip, skip))
    return function


def _callers() -> Iterator[tuple[str, FrameType]]:
    """PyTorch's own functions on this thread's stack, innermost first, with their names."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if str(frame.f_globals.get("__name__")).startswith("torch."):
            yield frame.f_code.co_qualname, frame


def outermost_module() -> torch.nn.Module | None:
    """The model whose forward pass this thread is in."""
    calls = [frame for name, frame in _callers() if name == "Module._call_impl"]
    return calls[-1].f_locals["self"] if calls else None


# Autograd.

# The number of this thread's backward pass, or -1 outside one.
backward_pass: Callable[[], int] = _C._current_graph_task_id
# The number that this thread's next autograd node will get.
next_node_number: Callable[[], int] = _C._autograd._get_sequence_nr

_backward_pass_callback = ctypes.CFUNCTYPE(ctypes.c_int)(backward_pass)


def backward_pass_address() -> int:
    """`backward_pass` as a C function: PyTorch's own if it is exported, which is far faster."""
    symbol = "_ZN5torch8autograd25get_current_graph_task_idEv"
    function = getattr(ctypes.CDLL(_C.__file__), symbol, _backward_pass_callback)
    return ctypes.cast(function, ctypes.c_void_p).value or 0


def running_node_number() -> int | None:
    """The number of the autograd node that this thread's backward pass is at."""
    node = _C._current_autograd_node()
    return None if node is None else node._sequence_nr()


def in_forward_mode() -> bool:
    return bool(forward_ad._current_level >= 0)


def requires_grad(tensor: Tensor) -> bool:
    """`tensor.requires_grad`, which a wrapper from `torch.func` may hide."""
    if torch.compiler.is_dynamo_compiling():  # It cannot look inside a wrapper.
        return bool(tensor.requires_grad or (_is_transforming() and tensor.is_floating_point()))
    while not tensor.requires_grad and _C._functorch.is_functorch_wrapped_tensor(tensor):
        tensor = _C._functorch.get_unwrapped(tensor)
    return bool(tensor.requires_grad)


def _saving_is_hooked() -> bool:
    return _C._autograd._top_saved_tensors_default_hooks(True) is not None


def may_be_checkpointed() -> bool:
    """Whether code of the forward pass is where checkpointing could be running it.

    The reentrant kind runs it in an autograd.Function, which turns forward mode
    off. The other kind hooks the saving of tensors.
    """
    return not _C._is_fwd_grad_enabled() or _saving_is_hooked()


def may_be_recomputing() -> bool:
    """Whether code of the backward pass could be a second run of the forward pass.

    It is not if autograd called it as a hook. The `backward` of an
    autograd.Function may be, since reentrant checkpointing and torch.compile
    both recompute in one.
    """
    names = [name for name, _ in _callers()]
    if any(name.startswith("_checkpoint_hook.") for name in names):
        return True
    # Reentrant checkpointing starts a backward pass of its own, whose hooks are ordinary ones.
    for name in names:
        if name == "_engine_run_backward":
            break
        if name.startswith(("BackwardCFunction.", "call_backward")):
            return True
    # Other libraries recompute in hooks, and turn gradients on to do so. Autograd
    # itself leaves them on only for create_graph=True, which keeps the graph.
    keeps_graph = _C._autograd._get_current_graph_task_keep_graph()
    return torch.is_grad_enabled() and (not keeps_graph or _saving_is_hooked())


# Tracers and transforms.

_is_tracing = _C._is_tracing
_is_transforming = _C._are_functorch_transforms_active


class Vmap(NamedTuple):
    """One of the nested calls of `torch.vmap` that are running."""

    level: int
    randomness: str


def is_intercepted() -> bool:
    """A quick test, which is true whenever `tracer` or `vmaps` would find anything."""
    return bool(_python_dispatch._is_in_torch_dispatch_mode or _is_tracing() or _is_transforming())


def _transforms(kind: str) -> list[Any]:
    stack = _C._functorch.get_interpreter_stack() or []
    return [transform for transform in stack if transform.key().name == kind]


def tracer() -> str | None:
    """The name of what is recording or rewriting this thread's ops, if anything is."""
    proxy = _C._TorchDispatchModeKey.PROXY
    if _C._get_dispatch_mode(proxy) or torch._ops._get_dispatch_mode_pre_dispatch(proxy):
        return "make_fx or torch.export"
    if _transforms("Functionalize"):
        return "torch.func.functionalize"
    return "torch.jit.trace" if _is_tracing() else None


def vmaps() -> list[Vmap]:
    """The outermost comes first."""
    pointers = map(_C._functorch.CVmapInterpreterPtr, _transforms("Vmap"))
    return [Vmap(each.level(), each.randomness().name.lower()) for each in pointers]


def in_chunked_vmap() -> bool:
    return any(name == "_chunked_vmap" for name, _ in _callers())


def is_mapped(value: object, vmap: Vmap) -> bool:
    """Whether `value` is a tensor with a row for each row of the innermost `vmap`."""
    return isinstance(value, Tensor) and _C._functorch.maybe_get_level(value) == vmap.level


_library = torch.library.Library("philox", "FRAGMENT")


def before_each_vmap(op: Any, check: Callable[[Vmap, Sequence[Any]], None]) -> None:
    """Calls `check` with the arguments of the custom op `op`, for each vmap around it.

    A rule from `register_vmap` would run only if some argument is mapped.
    """
    key = _C.DispatchKey.FuncTorchVmapMode

    def kernel(*arguments: Any) -> Any:
        check(vmaps()[-1], arguments)
        with _C._ExcludeDispatchKeyGuard(_C.DispatchKeySet(key)):
            return op(*arguments)

    _library.impl(op._name, kernel, key.name)


def rewind_when_recomputed(op: Any) -> None:
    """Makes a compiled backward pass that repeats the random op `op` get the same result.

    The compiler restores the generator only for ops that are marked to be recomputed.
    """
    _mark_for_compiler(op, "PREFER_RECOMPUTE")


def save_for_backward(op: Any) -> None:
    """Makes compiled code keep the result of `op` even inside a checkpoint."""
    _mark_for_compiler(op, "MUST_SAVE")


class _FirstMarkStays(dict[str, Any]):
    """A graph node's metadata. A checkpoint would replace the mark of each op inside it."""

    def __setitem__(self, key: str, value: Any) -> None:
        if key != "recompute" or key not in self:
            super().__setitem__(key, value)


def _mark_for_compiler(op: Any, policy: str) -> None:
    # Only philox.torch pays for these imports.
    from torch.fx.experimental.proxy_tensor import ProxyTorchDispatchMode, get_proxy_slot
    from torch.utils.checkpoint import CheckpointPolicy

    def trace(mode: Any, *call: Any) -> Tensor:
        result: Tensor = mode.__torch_dispatch__(*call)
        # A graph with no tangents has no backward pass, and the compiler refuses marks there.
        inputs = mode.tracer.graph.find_nodes(op="placeholder")
        if any(node.name.startswith("tangents") for node in inputs):
            node = get_proxy_slot(result, mode.tracer).proxy.node
            node.meta = _FirstMarkStays(node.meta, recompute=CheckpointPolicy[policy])
            node.meta.setdefault("ac_graph_id", 0)
        return result

    op.register_torch_dispatch(ProxyTorchDispatchMode, trace)
