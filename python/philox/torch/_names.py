"""The names that parameters and layers have in the plain model, with no wrapper around it."""

import gc
import weakref

from torch import Tensor, nn

from philox._torch_internals import WRAPPER_NAMES

# These hold the model as `module`, which a model may also call a part of its own.
_PARALLEL = (nn.parallel.DistributedDataParallel, nn.DataParallel)

_known_wrappers: weakref.WeakSet[nn.Module] = weakref.WeakSet()


def _joined(parts: list[str]) -> str:
    return ".".join(part for part in parts if part not in WRAPPER_NAMES)


def layer_name(model: nn.Module, path: str, prefix: str) -> str:
    """The plain name of the layer at `path` in `model`, which is itself at `prefix`."""
    kept = prefix.split(".") if prefix else []
    for part in path.split(".") if path else []:
        if not (part == "module" and isinstance(model, _PARALLEL)):
            kept.append(part)
        model = getattr(model, part)
    return _joined(kept)


def _is_in_known_wrapper(tensor: Tensor, path: list[str]) -> bool:
    for wrapper in _known_wrappers:
        found: object = wrapper
        for part in path:
            found = getattr(found, part, None)
        # The second test is for `parameter.data` and `parameter.detach()`.
        if found is tensor or (
            isinstance(found, Tensor) and found.data_ptr() == tensor.data_ptr() != 0
        ):
            return True
    return False


def _is_in_wrapper(tensor: Tensor, path: list[str]) -> bool:
    """Whether `path` leads to `tensor` from some data-parallel wrapper."""
    if _is_in_known_wrapper(tensor, path):
        return True
    # A parameter does not know its owners, but every object refers to its class.
    kinds: list[type] = [*_PARALLEL]
    for kind in kinds:
        kinds.extend(kind.__subclasses__())
    _known_wrappers.update(x for x in gc.get_referrers(*kinds) if type(x) in kinds)
    return _is_in_known_wrapper(tensor, path)


def parameter_name(tensor: Tensor, name: str) -> str:
    """The plain name of the parameter `tensor`, which `named_parameters` calls `name`."""
    parts = name.split(".")
    added = [i for i, x in enumerate(parts) if x == "module" and _is_in_wrapper(tensor, parts[i:])]
    return _joined([part for i, part in enumerate(parts) if i not in added])
