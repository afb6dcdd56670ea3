from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches

from pool.errors import FileProblemsError, Problem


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
