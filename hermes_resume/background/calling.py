from collections.abc import Callable
from typing import Protocol, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Call(Protocol):
    """Calls an engine function somewhere: a worker passes `ProcessPool.call`, and a command `operator.call`."""

    def __call__(self, function: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result: ...
