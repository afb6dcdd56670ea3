"""The playbook's file format, and the rule that a playbook never loosens the automatic checks."""

import math
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, field_serializer, field_validator

from pool.edits.phrasing import POLICY_NAMES
from pool.errors import FileReport, UserError, refusal
from pool.folder.reading import decoded
from pool.folder.yaml_models import read_model
from pool.folder.yaml_text import dump_yaml, parse_yaml
from pool.schema.base import FilledText, Text, Value
from pool.schema.policy import Condition, GatePolicy, PagePolicy, ScreeningPolicy, SelectionPolicy, Term

VERSION = 1
FILE_NAME = "playbook.yaml"
MAX_BYTES = 250_000
MAX_ITEMS = 300
NEVER_LOOSENED = "A playbook never loosens a gate."

# The higher, the more resumes are held.
_STRICTNESS: dict[str, Callable[[GatePolicy], float]] = {
    "min_lines": lambda gate: gate.min_lines,
    "max_gaps": lambda gate: -math.inf if gate.max_gaps is None else -gate.max_gaps,
    "hold_new_wording": lambda gate: gate.hold_new_wording,
    "acceptances": lambda gate: gate.acceptances,
}

Count = Annotated[int, Field(ge=0)]
Points = Annotated[float, Field(ge=-100, le=100)]


class Settings(Value):
    screening: ScreeningPolicy = ScreeningPolicy()
    selection: SelectionPolicy = SelectionPolicy()
    page: PagePolicy = PagePolicy()
    gate: GatePolicy = GatePolicy()

    @field_validator("page", mode="before")
    @classmethod
    def _without_former_defaults(cls, page: Any) -> Any:
        """A playbook from 0.2.0 lists every setting, even an empty order. Drop the two that were defaults then."""
        if isinstance(page, dict) and page.get("section_order") == []:
            return {
                name: value for name, value in page.items() if (name, value) not in (("paper", "letter"), ("pages", 1))
            }
        return page

    def changed(self) -> dict[str, Any]:
        """Defaults are left out, so that importing doesn't reset what the importer has chosen."""
        return self.model_dump(mode="json", exclude_defaults=True)


class SharedLesson(Value):
    kind: Literal["avoid_phrase", "instruction"]
    text: FilledText
    when: Condition = Condition()


class Result(Value):
    """What one setting or lesson gained on the exporting candidate's jobs."""

    about: Text
    outcome: Text
    reviewed_jobs: Count = 0
    expected_points: Points | None = None
    measured_points: Points | None = None


class Card(Value):
    results: tuple[Result, ...] = ()


class Playbook(Value):
    playbook_version: int
    card: Card = Card()
    settings: Settings = Settings()
    terms: tuple[Term, ...] = ()
    lessons: tuple[SharedLesson, ...] = ()

    @field_serializer("settings")
    def _only_what_was_changed(self, settings: Settings) -> dict[str, Any]:
        return settings.changed()


class LeftOut(NamedTuple):
    what: str
    why: str


def without_loosening(offered: GatePolicy, own: GatePolicy) -> tuple[GatePolicy, list[str]]:
    """Reset each offered setting that is looser than `own`, and return the result with the names of those reset.

    Scores ignore the automatic checks, so testing the import wouldn't reveal that they had been loosened.
    """
    changed = offered.model_dump(exclude_defaults=True)
    looser = [name for name in changed if _STRICTNESS[name](offered) < _STRICTNESS[name](own)]
    kept = GatePolicy(**{name: value for name, value in changed.items() if name not in looser})
    return kept, [f"The setting “{POLICY_NAMES[f'gate.{name}']}”" for name in looser]


def write_playbook(playbook: Playbook) -> str:
    text = dump_yaml(playbook.model_dump(mode="json"))
    if len(text.encode()) > MAX_BYTES or _has_too_many(playbook):
        limits = f"{MAX_ITEMS} lessons, {MAX_ITEMS} terms and {MAX_BYTES:,} bytes"
        raise UserError(f"A playbook holds at most {limits}, and this one is larger. Retire some lessons first.")
    return text


def read_playbook(content: bytes, name: str) -> Playbook:
    if len(content) > MAX_BYTES:
        raise refusal(name, None, f"The file is larger than {MAX_BYTES:,} bytes.", "Split it into several playbooks.")
    text = decoded(content, name)
    _check_version(text, name)
    playbook = read_model(Playbook, text, name)
    if _has_too_many(playbook):
        raise refusal(name, None, f"It holds more than {MAX_ITEMS} lessons or terms.", "Split it into several.")
    return playbook


def _has_too_many(playbook: Playbook) -> bool:
    return max(len(playbook.lessons), len(playbook.terms)) > MAX_ITEMS


def _check_version(text: str, name: str) -> None:
    """This runs first, or each key of another version would be reported as a mistake."""
    keys = parse_yaml(text, FileReport(name)).value
    version = keys.get("playbook_version") if isinstance(keys, dict) else None
    if version is None:
        cause = 'This isn\'t a playbook: it has no "playbook_version".'
        raise refusal(name, None, cause, f"Use the {FILE_NAME} from a candidate's Playbook page.")
    if version.value != str(VERSION):
        cause = f"Only playbooks of version {VERSION} can be read."
        raise refusal(name, version.line, cause, "If it came from a newer Hermes Resume, upgrade this one.")
