"""Refusals that a person can act on. Commands, pages and the API show them as they are, with no traceback."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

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


@dataclass
class FileReport:
    """What one file's reader has to say. Errors are gathered, so that the person sees them all at once."""

    file: str
    errors: list[Problem] = field(default_factory=list)
    hints: list[Problem] = field(default_factory=list)

    def error(self, line: int | None, cause: str, fix: str) -> None:
        self.errors.append(Problem(self.file, line, cause, fix))

    def hint(self, line: int | None, cause: str, fix: str) -> None:
        self.hints.append(Problem(self.file, line, cause, fix))

    def raise_errors(self) -> None:
        if self.errors:
            raise self.failure()

    def failure(self) -> FileProblemsError:
        return FileProblemsError(sorted(dict.fromkeys(self.errors), key=lambda problem: problem.line or 0))


def refusal(file: str, line: int | None, cause: str, fix: str) -> FileProblemsError:
    return FileProblemsError([Problem(file, line, cause, fix)])


def suggest(word: str, known: Iterable[str]) -> str:
    choices = list(known)
    nearest = get_close_matches(word.casefold()[:80], choices, n=1)
    return f'Did you mean "{nearest[0]}"?' if nearest else f"Use one of: {', '.join(choices)}."
