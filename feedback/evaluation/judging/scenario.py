"""A posting with what a reviewer expects of it, and the JSON Lines format that holds them."""

import hashlib
import json
import re
from collections.abc import Iterator
from datetime import date
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_core import ErrorDetails

from hermes_resume.engine.posting.files.reading import numbered_lines, read_line, read_text
from hermes_resume.engine.screen.scope import company_words
from hermes_resume.engine.values.posting import Posting
from hermes_resume.language.words import fold
from pool.errors import MOST_PROBLEMS, FileProblemsError, Problem, refusal, stop_if_too_many
from pool.schema.base import Id, Value

_EXPECT_FORMAT = 'Write "expect": {"decision": "pass"} or "expect": {"decision": "skip"}.'
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Expectation(Value):
    decision: Literal["pass", "skip"]
    # The ids of facts that should, and shouldn't, be on the resume.
    shows: tuple[Id, ...] = Field((), fail_fast=True)
    omits: tuple[Id, ...] = Field((), fail_fast=True)

    @field_validator("decision", mode="before")
    @classmethod
    def _in_any_case(cls, decision: Any) -> Any:
        return decision.strip().lower() if isinstance(decision, str) else decision

    @field_validator("shows", "omits")
    @classmethod
    def _once_each(cls, facts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(facts))

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if both := sorted(set(self.shows) & set(self.omits)):
            raise ValueError(f"The fact {both[0]} is in both shows and omits.")
        return self


class Scenario(Value):
    id: str
    posting: Posting
    expect: Expectation
    as_of: date


def falls_in_holdout(posting: Posting, employer: str = "") -> bool:
    """One employer's postings are much alike, so they are kept together. `employer` is used if none is named."""
    name = " ".join(company_words(posting.company_name or employer))
    key = name or " ".join(fold(posting.job_description).split())
    return hashlib.sha256(key.encode()).digest()[0] % 2 == 1


def scenario_line(scenario: Scenario) -> str:
    posting = scenario.posting.model_dump(exclude_defaults=True)
    posting.setdefault("external_job_id", scenario.id)
    expect = scenario.expect.model_dump(exclude_defaults=True)
    return json.dumps({**posting, "as_of": scenario.as_of.isoformat(), "expect": expect})


def read_scenarios(path: Path, as_of: date) -> list[Scenario]:
    if path.is_dir() or path.suffix.lower() != ".jsonl":
        raise refusal(str(path), None, "This isn't a file of scenarios.", "Name a .jsonl file.")
    text = read_text(path)
    if isinstance(text, Problem):
        raise FileProblemsError([text])
    return parse_scenarios(text, str(path), as_of)


def parse_scenarios(text: str, name: str, as_of: date) -> list[Scenario]:
    """`as_of` is the date for rows that have none. A row that repeats another counts once."""
    found = (
        (number, item)
        for number, line in numbered_lines(text.removeprefix("\ufeff"))
        for item in _read_row(line, name, number, as_of)
    )
    kept, problems = [], []
    for item in _without_repeats(found, name):
        if isinstance(item, Problem):
            problems.append(item)
            stop_if_too_many(problems)
        else:
            kept.append(item)
    if problems:
        raise FileProblemsError(problems)
    if not kept:
        raise refusal(name, None, "The file is empty.", "Put one scenario on each line.")
    return kept


def _read_row(line: str, name: str, number: int, as_of: date) -> Iterator[Scenario | Problem]:
    posting, *others = read_line(line, Path(name), number)
    if isinstance(posting, Problem):
        yield from (item for item in (posting, *others) if isinstance(item, Problem))
        return
    body = json.loads(line)
    try:
        day = _day(body.get("as_of")) or as_of
    except ValueError:
        yield Problem(name, number, "as_of isn't a date.", 'Write it as "2025-03-31", or leave it out.')
        return
    try:
        expect = Expectation.model_validate(_without_nulls(body.get("expect")))
    except ValidationError as error:
        yield from dict.fromkeys(Problem(name, number, *_cause_and_fix(detail)) for detail in error.errors())
        return
    yield Scenario(id=posting.external_job_id, posting=posting, expect=expect, as_of=day)


def _day(given: object) -> date | None:
    if given is None or given == "":
        return None
    if not isinstance(given, str) or not _DAY.fullmatch(given):
        raise ValueError(given)
    return date.fromisoformat(given)


def _without_nulls(expect: object) -> object:
    if not isinstance(expect, dict):
        return expect
    # A row may have any number of unknown keys, and an error for each could fill the memory.
    return dict(islice(((key, value) for key, value in expect.items() if value is not None), MOST_PROBLEMS))


def _cause_and_fix(detail: ErrorDetails) -> tuple[str, str]:
    key = str(detail["loc"][0]) if detail["loc"] else ""
    if detail["type"] == "value_error":
        return str(detail["ctx"]["error"]), "Keep it in one of them."
    if detail["type"] == "extra_forbidden":
        nearest = get_close_matches(key, Expectation.model_fields, n=1)
        fix = f"Did you mean {nearest[0]}?" if nearest else "It takes decision, shows and omits."
        return f"expect has the unknown key {json.dumps(key[:80])}.", fix
    if key in {"shows", "omits"}:
        return f"expect.{key} isn't a list of fact ids.", "`hermes-resume candidate show --json` prints the ids."
    if key == "decision":
        return 'expect.decision must be "pass" or "skip".', _EXPECT_FORMAT
    return "The scenario doesn't say what it expects.", _EXPECT_FORMAT


def _without_repeats(found: Iterator[tuple[int, Scenario | Problem]], name: str) -> Iterator[Scenario | Problem]:
    """Drop copies of a posting, which the test would count as independent results."""
    firsts: dict[tuple[str, ...], tuple[int, Scenario]] = {}
    ids: set[str] = set()
    for number, item in found:
        if isinstance(item, Problem):
            yield item
            continue
        posting = item.posting
        content = (" ".join(posting.job_description.split()), posting.company_name, posting.title, posting.location)
        first_number, first = firsts.setdefault(content, (number, item))
        if first.expect != item.expect:
            cause = f"Line {first_number} expects something else of the same posting."
            yield Problem(name, number, cause, "Keep one of them.")
        elif first is item:
            # A posting's id is its source's, and two sources may give out the same one.
            own_id = item.id
            while own_id in ids:
                own_id += f" (line {number})"
            ids.add(own_id)
            yield item.model_copy(update={"id": own_id})
