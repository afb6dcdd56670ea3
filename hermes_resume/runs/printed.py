"""An index of the facts that each finished run printed, so that finding a fact's resumes parses no report."""

import hashlib

from django.db import models

from hermes_resume.engine.values.report import Report
from hermes_resume.runs.models import Run
from pool.models import Candidate


class PrintedFact(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="printed_facts", db_index=False)
    candidate = models.ForeignKey(Candidate, models.CASCADE, related_name="+", db_index=False)
    fact = models.TextField()
    # Of the fact's own text, whatever wording stood for it on the page.
    version = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "fact"], name="a_fact_once_a_run")]
        indexes = [models.Index(fields=["candidate", "fact", "version", "-id"])]


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def record_printed(run: Run, report: Report) -> None:
    if report.resume is None:
        return
    cited = (*(fact for line in report.resume.lines for fact in line.facts), *report.resume.summary_facts)
    PrintedFact.objects.bulk_create(
        PrintedFact(run=run, candidate_id=run.posting.candidate_id, fact=fact_id, version=version_of(text))
        for fact_id, text in {fact.id: fact.text for fact in cited}.items()
    )
