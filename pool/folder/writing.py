"""Inputs as a folder that a person can edit, and that reads back as the same inputs."""

import re
from collections.abc import Iterator
from pathlib import Path

from pool.confirming import evidence_lines, open_doubts
from pool.errors import UserError
from pool.folder.confirmations import CONFIRMED_FILE, answers_in, answers_text
from pool.folder.marks import Mark
from pool.folder.markup import as_markdown, split_list
from pool.folder.reading import (
    ANSWERS_FILE,
    DOUBTS_FILE,
    POLICY_FILE,
    PROFILE_FILE,
    REMOVED_FILE,
    Answers,
    Doubts,
    Removed,
)
from pool.folder.yaml_text import dump_yaml
from pool.periods import format_month, format_period
from pool.schema.evidence import Entry, Fact, Period, Role
from pool.schema.inputs import Inputs


def write_candidate(inputs: Inputs, folder: Path) -> None:
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise UserError(f"{folder} already exists and isn't an empty folder. Name a new or an empty one.")
        for name, text in dict(candidate_files(inputs)).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise UserError(f"{folder} can't be written: {error.strerror}.") from error


def candidate_files(inputs: Inputs) -> Iterator[tuple[str, str]]:
    yield PROFILE_FILE, dump_yaml(inputs.profile.model_dump(mode="json", exclude_defaults=True))
    yield POLICY_FILE, dump_yaml(inputs.policy.model_dump(mode="json"))
    yield CONFIRMED_FILE, answers_text(answers_in(inputs), evidence_lines(inputs))
    if inputs.answers:
        yield ANSWERS_FILE, dump_yaml(Answers(answers=inputs.answers).model_dump(mode="json", exclude_defaults=True))
    if doubts := tuple(open_doubts(inputs)):
        yield DOUBTS_FILE, dump_yaml(Doubts(doubts=doubts).model_dump(mode="json", exclude_defaults=True))
    if inputs.tombstones:
        yield REMOVED_FILE, dump_yaml(Removed(facts=inputs.tombstones).model_dump(mode="json", exclude_defaults=True))
    for order, entry in enumerate(inputs.entries, 1):
        yield f"pool/{entry.section.folder}/{order:02}-{entry.id}.md", _entry(entry, order)


def _entry(entry: Entry, order: int) -> str:
    front = entry.model_dump(exclude={"roles"}, exclude_defaults=True) | {"order": order}
    roles = ("\n".join(_role(role, number)) for number, role in enumerate(entry.roles, 1))
    return f"---\n{dump_yaml(front)}---\n\n" + "\n\n".join(roles) + "\n"


def _role(role: Role, number: int) -> Iterator[str]:
    yield f"## Role {number} {Mark('role', {'id': role.id})}\n"
    fields = {
        "title": as_markdown(role.title),
        **_dates(role.period),
        "location": as_markdown(role.location),
        "employment_type": as_markdown(role.employment_type),
        "skills": ", ".join(map(_skill, role.skills)),
    }
    yield from (f"- {name}: {value}" for name, value in fields.items() if value)
    yield "\n### What was done\n"
    for fact in role.facts:
        yield from _fact(fact)
    if role.notes:
        yield "\n### Notes\n"
    for note in role.notes:
        yield f"- {as_markdown(note.text)} {Mark('note', {'id': note.id, 'kind': note.kind})}"


def _fact(fact: Fact) -> Iterator[str]:
    settings = {"id": fact.id} | ({"follows": fact.follows} if fact.follows else {})
    yield f"- {as_markdown(fact.text)} {Mark('fact', settings | ({'hidden': ''} if fact.hidden else {}))}"
    if fact.wording:
        yield f"  - wording: {as_markdown(fact.wording)}"


def _dates(period: Period) -> dict[str, str]:
    if period.start and (period.end is not None) != period.ongoing:
        return {"dates": format_period(period)}
    if period.ongoing and period.end:
        return {"started": format_month(period.start), "ended": format_month(period.end), "ongoing": "true"}
    return {"started": format_month(period.start), "ended": "Present" if period.ongoing else format_month(period.end)}


def _skill(skill: str) -> str:
    written = as_markdown(skill)
    if split_list(f"x, {written}, x") == ["x", written, "x"]:
        return written
    # Markdown has no backslash escape for "·" and "•", and a character reference serves for every separator.
    return re.sub(r"[(),;|·•]", lambda sign: f"&#{ord(sign[0])};", written)
