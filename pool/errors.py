"""Refusals that a person can act on. Commands, pages and the API show them as they are, with no traceback."""

from collections.abc import Iterable
from dataclasses import dataclass

MOST_PROBLEMS = 100


class UserError(Exception):
    """The request can't be carried out, and the message says why. Exit code 2, HTTP 400."""


class ConflictError(UserError):
    """The request was sound, but something changed first. HTTP 409."""


@dataclass(frozen=True)
class Problem:
    file: str
    line: int | None
    cause: str
    fix: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.cause} {self.fix}"


class FileProblemsError(UserError):
    """Everything wrong with the files that were read, so that one round of fixes is enough."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__("\n".join(map(str, self.problems)))


def stop_if_too_many(problems: list[Problem]) -> None:
    """For a file of many rows. The wrong file has a problem in each, and millions of them would fill the memory."""
    if len(problems) > MOST_PROBLEMS:
        cause = f"There are more than {MOST_PROBLEMS} problems, so the rest wasn't read."
        last = Problem(problems[-1].file, None, cause, "Check that this is the right file.")
        raise FileProblemsError([*problems[:MOST_PROBLEMS], last])
