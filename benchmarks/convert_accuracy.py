"""How many jobs `convert` gets right: python -m benchmarks.convert_accuracy FOLDER

FOLDER holds PDF and DOCX resumes, each beside a NAME.truth.json or NAME.truth.yaml, or RenderCV's NAME.yaml.
A job is right if its company, title and dates are, and its bullets too where the truth lists them.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML

from hermes_resume.convert import convert_resume
from hermes_resume.convert.dates import period_of
from hermes_resume.language.words import words_of
from pool.folder.markup import plain_text
from pool.periods import format_period


class Job(NamedTuple):
    company: str
    title: str
    dates: str
    bullets: list[str] | None

    def matches(self, found: "Job") -> bool:
        same_bullets = self.bullets is None or words_of_each(self.bullets) == words_of_each(found.bullets or [])
        same_names = words_of_each([self.company, self.title]) == words_of_each([found.company, found.title])
        return same_bullets and same_names and period_of(self.dates) == period_of(found.dates)


def words_of_each(texts: list[str]) -> list[list[str]]:
    return [words_of(text) for text in texts]


def true_jobs(truth: dict[str, Any]) -> Iterator[Job]:
    for job in truth.get("experience", []):
        yield Job(job["company"], job["title"], job["dates"], job.get("bullets"))
    for job in truth.get("employers", []):
        bullets = job["bullets"] + [bullet for project in job["projects"] for bullet in project["bullets"]]
        yield Job(job["company"], job["role"], job["dates"], bullets)
    for job in truth.get("cv", {}).get("sections", {}).get("experience", []):
        bullets = [bullet for text in job["highlights"] for bullet in plain_text(text).split(" - ")]
        yield Job(job["company"], job["position"], f"{job['start_date']} to {job['end_date']}", bullets)


def found_jobs(resume: Path) -> Iterator[Job]:
    for entry in convert_resume(resume.read_bytes(), resume.name).inputs.entries:
        for role in entry.roles if entry.is_job else ():
            yield Job(entry.company, role.title, format_period(role.period), [fact.text for fact in role.facts])


def main(folder: Path) -> None:
    right = total = given = 0
    for resume in sorted([*folder.rglob("*.pdf"), *folder.rglob("*.docx")]):
        truths = [resume.with_suffix(suffix) for suffix in (".truth.json", ".truth.yaml", ".yaml")]
        if not (truth := next(filter(Path.exists, truths), None)):
            continue
        found = list(found_jobs(resume))
        given += len(found)
        for job in true_jobs(YAML(typ="safe").load(truth)):
            total += 1
            if any(map(job.matches, found)):
                right += 1
            else:
                print(f"Missed in {resume.name}: {job.title}, {job.company}")
    print(f"{right} of {total} jobs right; the drafts hold {given}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
