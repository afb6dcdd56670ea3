"""What a task's function is given, and the name that rows know it by. Nothing here needs Django."""

from collections.abc import Callable
from typing import Protocol, TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class Call(Protocol):
    """Calls an engine function somewhere: a worker passes `ProcessPool.call`, and a command `operator.call`."""

    def __call__(self, function: Callable[[*Arguments], Result], /, *arguments: *Arguments) -> Result: ...


# It takes its subject's id. After a crash it is called again, so it must be safe to repeat.
Work = Callable[[str, Call], object]
SomeWork = TypeVar("SomeWork", bound=Work)

WORK_BY_NAME: dict[str, Work] = {}
# A candidate's tasks of these names run one at a time, so that each finds the replies that the last one paid for.
SHARING_REPLIES: set[str] = set()


def named_task(name: str, *, shares_replies: bool = False) -> Callable[[SomeWork], SomeWork]:
    """Rows store the name, so the function may move. Changing the name takes a migration."""

    def register(work: SomeWork) -> SomeWork:
        WORK_BY_NAME[name] = work
        if shares_replies:
            SHARING_REPLIES.add(name)
        return work

    return register


def name_of(work: Work) -> str:
    [name] = (name for name, known in WORK_BY_NAME.items() if known is work)
    return name
