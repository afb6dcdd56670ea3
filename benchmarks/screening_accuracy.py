"""Reading and screening against labelled postings: python -m benchmarks.screening_accuracy DATA_FOLDER

The folder holds postings/labelled.jsonl, postings/labels.jsonl, and under candidates/ a folder for each candidate
that the labels name. A third of the postings are set aside, and their misses are never listed.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import click

from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.matching import Screening
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.reading import Reading, SkillMention
from hermes_resume.engine.values.report import RunOptions
from pool.folder import read_candidate

Row = dict[str, Any]
PARTS = ("development", "set aside")


class Trial(NamedTuple):
    figure: str
    is_right: bool
    note: str


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List the misses in the development part.")
def main(data: Path, misses: bool) -> None:
    postings = {row["external_job_id"]: Posting(**row) for row in _rows(data / "postings/labelled.jsonl")}
    labels = _rows(data / "postings/labels.jsonl")
    candidates = {name: read_candidate(data / "candidates" / name).inputs for name in labels[0]["fit"]}
    results: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    today = date.today()
    for label in labels:
        posting = postings[label["id"]]
        part = PARTS[hashlib.sha256(label["id"].encode()).digest()[0] % 3 == 0]
        reading = read_posting(posting)
        trials = [*_field_trials(reading, label), *_skill_trials(reading, label)]
        for name, inputs in candidates.items():
            screening = assess(inputs, posting, RunOptions(as_of=today), reading).screening
            assert screening
            trials += _decision_trials(name, screening, label["fit"][name])
        for trial in trials:
            results[trial.figure][part].append(trial.is_right)
            if misses and part == "development" and not trial.is_right:
                click.echo(f"{trial.figure}: {label['id']} ({posting.title}): {trial.note}")
    click.echo(f"{'':32}{PARTS[0]:>20}{PARTS[1]:>20}")
    for figure, by_part in sorted(results.items()):
        click.echo(f"{figure:32}" + "".join(f"{_share(by_part[part]):>20}" for part in PARTS))


def _field_trials(reading: Reading, label: Row) -> Iterator[Trial]:
    for field in ("min_years", "citizenship_required", "clearance", "workplace"):
        read = getattr(reading, field)
        note = f"read {read}, labelled {label[field]}: {reading.quotes.get(field, '')}"
        yield Trial(field, (read or None) == (label[field] or None), note)
    if label["countries"]:
        yield Trial("countries", set(reading.countries) == set(label["countries"]), f"read {reading.countries}")
    refuses = label["sponsorship"] == "refused"
    figure = "refusals to sponsor found" if refuses else "no refusal invented"
    yield Trial(figure, (reading.sponsorship == "refused") == refuses, reading.quotes.get("sponsorship", ""))


def _skill_trials(reading: Reading, label: Row) -> Iterator[Trial]:
    for priority in ("required", "preferred"):
        for term in label[f"{priority}_skills"]:
            found = [skill for skill in reading.skills if _is_same(skill, term)]
            if priority == "required":
                yield Trial("required skills found", bool(found), term)
            if found:
                is_required = any(skill.priority == "required" for skill in found)
                yield Trial("required told from preferred", is_required == (priority == "required"), term)
    named = label["required_skills"] + label["preferred_skills"] + label["other_skills"]
    for skill in reading.skills:
        # The labels list named tools and certificates only, so general skills can't be judged by them.
        if skill.priority == "required" and " " not in skill.quote and not skill.quote.islower():
            yield Trial("required names are skills", any(_is_same(skill, term) for term in named), skill.quote)


def _decision_trials(candidate: str, screening: Screening, fit: Row) -> Iterator[Trial]:
    note = f"{candidate}, score {screening.score}: {fit['why'] or [reason.detail for reason in screening.reasons]}"
    if fit["label"] == "apply":
        yield Trial("good fits passed", screening.decision == "pass", note)
    elif fit["label"] == "skip":
        figure = "other roles skipped" if fit["why"] == "role" else "ruled-out jobs skipped"
        yield Trial(figure, screening.decision == "skip", note)


def _is_same(skill: SkillMention, term: str) -> bool:
    shorter, longer = sorted((skill.quote.lower(), term.lower()), key=len)
    return re.search(rf"(?<!\w){re.escape(shorter)}(?!\w)", longer) is not None


def _share(results: list[bool]) -> str:
    return f"{sum(results) / len(results):.1%} ({sum(results)}/{len(results)})" if results else "-"


def _rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]


if __name__ == "__main__":
    main()
