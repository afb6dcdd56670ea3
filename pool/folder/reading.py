"""Reads a candidate folder: its YAML files, its Markdown entries and its confirmations."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pool.errors import FileProblemsError, Problem, refusal
from pool.file_text import file_text
from pool.folder.confirmations import CONFIRMED_FILE, read_answers, with_answers
from pool.folder.entries import EntryFile, read_entry
from pool.folder.labels import LABELS, key_of
from pool.folder.yaml_models import Model, read_model
from pool.schema.base import Value
from pool.schema.evidence import Answer, Doubt, Entry, Fact
from pool.schema.inputs import Inputs
from pool.schema.policy import Policy
from pool.schema.profile import Profile
from pool.schema.sections import EntryType

PROFILE_FILE = "profile.yaml"
POLICY_FILE = "policy.yaml"
ANSWERS_FILE = "answers.yaml"
DOUBTS_FILE = "doubts.yaml"
REMOVED_FILE = "removed.yaml"
MAX_FILE_BYTES = 1_000_000
MAX_ENTRIES = 1000

_IGNORED = {"idx.md", "masters.md", "versions"}
MARKDOWN_SUFFIXES = {".md", ".markdown"}
_OTHER_DOCUMENTS = {".txt", ".docx", ".doc", ".rtf", ".odt"}


@dataclass(frozen=True)
class CandidateFolder:
    inputs: Inputs
    hints: tuple[Problem, ...]
    # The inputs before the answers in the folder's record of confirmations were applied, and those answers.
    as_read: Inputs
    answers: dict[str, bool]


class Answers(Value):
    answers: tuple[Answer, ...] = ()


class Doubts(Value):
    doubts: tuple[Doubt, ...] = ()


class Removed(Value):
    facts: tuple[Fact, ...] = ()


def read_candidate(folder: Path) -> CandidateFolder:
    """Raises FileProblemsError with the problems of every file."""
    if not folder.is_dir():
        raise refusal(str(folder), None, "This isn't a folder.", f"Name the folder that holds {PROFILE_FILE}.")
    reader = _FolderReader(folder)
    profile = reader.settings(Profile, PROFILE_FILE, is_required=True)
    policy = reader.settings(Policy, POLICY_FILE) or Policy()
    to_asks = reader.settings(Answers, ANSWERS_FILE) or Answers()
    doubted = reader.settings(Doubts, DOUBTS_FILE) or Doubts()
    removed = reader.settings(Removed, REMOVED_FILE) or Removed()
    entries = reader.entries({fact.id for fact in removed.facts})
    answers = reader.answers()
    if reader.problems or profile is None:
        raise FileProblemsError(reader.problems)
    as_read = Inputs(
        profile=profile,
        entries=entries,
        answers=to_asks.answers,
        doubts=doubted.doubts,
        policy=policy,
        tombstones=removed.facts,
    )
    inputs = with_answers(as_read, answers)
    return CandidateFolder(inputs, (*reader.hints, *_idle_lessons(inputs, folder / POLICY_FILE)), as_read, answers)


def _idle_lessons(inputs: Inputs, path: Path) -> Iterator[Problem]:
    known = {fact.id for fact in inputs.tombstones} | {placed.fact.id for placed in inputs.placed_facts()}
    for lesson in inputs.policy.lessons:
        if lesson.fact and not lesson.retired and lesson.fact not in known:
            cause = f"The lesson “{lesson.id}” does nothing, since no fact has the id “{lesson.fact}”."
            yield Problem(str(path), None, cause, "`candidate show --json` lists the ids.")


class _FolderReader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[Problem] = []
        self.hints: list[Problem] = []

    def settings(self, model: type[Model], name: str, *, is_required: bool = False) -> Model | None:
        path = self.folder / name
        with self._gathering():
            if path.exists():
                return read_model(model, _read_text(path), str(path))
            if (near := path.with_suffix(".yml")).exists():
                raise refusal(str(near), None, "This file isn't read under this name.", f"Rename it to {name}.")
            if is_required:
                raise refusal(str(path), None, "This file is missing.", 'Create it with a line like "name: Jo Park".')
        return None

    def answers(self) -> dict[str, bool]:
        path = self.folder / CONFIRMED_FILE
        with self._gathering():
            if path.exists():
                return read_answers(_read_text(path), str(path))
        return {}

    def entries(self, taken: set[str]) -> tuple[Entry, ...]:
        files: list[EntryFile] = []
        for path in self._entry_paths():
            with self._gathering():
                read = read_entry(_read_text(path), path.as_posix(), self._type_by_folder(path), taken)
                self.hints += read.hints
                files.append(read)
                taken.update(ids_in(read.entry) if read.entry else ())
        files.sort(key=lambda file: (file.order is None, file.order))
        return tuple(file.entry for file in files if file.entry)

    def _entry_paths(self) -> list[Path]:
        pool = self.folder / "pool"
        paths = sorted(path for path in pool.rglob("*") if _is_read(path.relative_to(pool)) and not path.is_dir())
        for path in paths:
            if path.suffix.casefold() in _OTHER_DOCUMENTS:
                self.hints.append(Problem(str(path), None, "Only Markdown is read.", "Save it as a .md file."))
        entries = [path for path in paths if path.suffix.casefold() in MARKDOWN_SUFFIXES]
        if not entries:
            self.hints.append(Problem(str(pool), None, "There are no entries.", "Add a .md file for each job."))
        if len(entries) > MAX_ENTRIES:
            raise refusal(str(pool), None, f"There are more than {MAX_ENTRIES:,} entries.", "Move some out.")
        return entries

    def _type_by_folder(self, path: Path) -> EntryType | None:
        folders = path.relative_to(self.folder / "pool").parts[:-1]
        return next(filter(None, (LABELS.entry_types.get(key_of(folder)) for folder in folders)), None)

    @contextmanager
    def _gathering(self) -> Iterator[None]:
        try:
            yield
        except FileProblemsError as error:
            self.problems += error.problems


def _is_read(path: Path) -> bool:
    return not any(part.casefold() in _IGNORED or part.startswith(".") for part in path.parts)


def ids_in(entry: Entry) -> list[str]:
    ids = [entry.id]
    for role in entry.roles:
        ids += [role.id, *(fact.id for fact in role.facts), *(note.id for note in role.notes)]
    return ids


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decoded(file.read(MAX_FILE_BYTES + 1), str(path))
    except OSError as error:
        raise refusal(str(path), None, f"The file can't be read: {error.strerror}.", "Check the path.") from error


def decoded(content: bytes, file: str) -> str:
    if len(content) > MAX_FILE_BYTES:
        raise refusal(file, None, f"The file is larger than {MAX_FILE_BYTES:,} bytes.", "Shorten it.")
    return file_text(content, file)
