"""The short fictional postings behind the example history, and what the scripted reviewer thinks of each."""

import csv
from functools import cache
from typing import NamedTuple

from hermes_resume.demo import HISTORY_FILE
from hermes_resume.engine.values.posting import Posting

SOURCE = "scripted example"


class PastJob(NamedTuple):
    posting: Posting
    wanted: bool


@cache
def past_jobs() -> tuple[PastJob, ...]:
    with HISTORY_FILE.open(encoding="utf-8", newline="") as file:
        return tuple(PastJob(_posting(row), row["wanted"] == "yes") for row in csv.DictReader(file))


def _posting(row: dict[str, str]) -> Posting:
    requirements = "\n".join(f"- Experience with {skill}" for skill in row["skills"].split("; "))
    return Posting(
        company_name=row["company"],
        title=row["title"],
        location=row["location"],
        source=SOURCE,
        job_description=f"Join {row['company']} and help us {row['work']}.\n\nRequirements\n{requirements}",
    )
