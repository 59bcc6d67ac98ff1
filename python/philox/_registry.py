"""The C++ registry of distributions and ops."""

import inspect
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

from philox import _core
from philox._types import Array

Function = TypeVar("Function", bound=Callable[..., Array])


class Schema(NamedTuple):
    """What philox/kernels/registry/schema.h says of one name.

    Attributes:
        dtype_argument: The argument whose dtype the result has by default, or "".
    """

    arguments: list[str]
    dtypes: list[str]
    default_dtype: str
    dtype_argument: str
    is_op: bool


SCHEMAS = {name: Schema(*fields) for name, fields in _core.schemas().items()}


def from_registry(name: str) -> Callable[[Function], Function]:
    """Turns a stub into the built-in function that runs the distribution or op `name`.

    The stub takes the state, any of the schema's arguments, `size` and the options.
    """

    def build(stub: Function) -> Function:
        every = inspect.signature(stub).parameters.values()
        bare = inspect.Signature([p.replace(annotation=p.empty) for p in every])
        # The form in which inspect and help() find a built-in function's signature.
        doc = f"{stub.__name__}{bare}\n--\n\n{inspect.getdoc(stub)}"
        *named, _options = every
        parameters = [(p.name, p.default is p.empty, p.default is None) for p in named]
        positional = sum(p.kind != p.KEYWORD_ONLY for p in named)
        return cast(Function, _core.implement(name, stub, doc, parameters, positional))

    return build
