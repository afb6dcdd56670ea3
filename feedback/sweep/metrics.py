"""How a candidate's runs went over a period."""

from collections import Counter
from datetime import datetime
from statistics import fmean

from django.db.models import Avg, Count, Sum

from feedback.models import Feedback, StoredScenario, SweepCall
from hermes_resume.runs.models import Run, StoredCall
from pool.models import Candidate
from pool.schema.base import Value


class Metrics(Value):
    """A figure with nothing to measure is None, never zero."""

    start: datetime
    end: datetime
    runs: int
    resumes: int
    held_resumes: int
    skips: int
    failures: int
    # Jobs that were skipped, and that a reviewer says should pass.
    wrong_skips: int
    ratings: int
    mean_rating: float | None
    # Remarks on these resumes that came with an edit.
    edits_per_resume: float | None
    # A model's lines that wait for a person, and those that the claim checker refused.
    held_lines: int
    refused_lines: int
    # From 0 to 1.
    coverage: float | None
    # From queueing a resume to its finish.
    mean_seconds: float | None
    # Spent by runs and by proposers.
    tokens: int
    cost: float | None

    def in_words(self) -> list[tuple[str, str]]:
        figures = [
            ("Resumes", self.resumes, "{}"),
            ("Resumes held", self.held_resumes, "{}"),
            ("Skips", self.skips, "{}"),
            ("Wrong skips", self.wrong_skips, "{}"),
            ("Failed runs", self.failures, "{}"),
            ("Rating", self.mean_rating, f"{{:.1f}} of 5, from {self.ratings}"),
            ("Edits per resume", self.edits_per_resume, "{:.2f}"),
            ("Requirements covered", self.coverage, "{:.0%}"),
            ("Lines held", self.held_lines, "{}"),
            ("Lines refused", self.refused_lines, "{}"),
            ("Time per resume", self.mean_seconds, "{:.1f} s"),
            ("Model tokens", self.tokens, "{:,}"),
            ("Model cost", self.cost, "{:.4f}"),
        ]
        return [(label, "not measured" if value is None else form.format(value)) for label, value, form in figures]


def metrics_between(candidate: Candidate, start: datetime, end: datetime) -> Metrics:
    """Of the runs that finished from `start` until just before `end`, with all that has been said about them since."""
    runs = Run.objects.filter(posting__candidate=candidate, finished_at__gte=start, finished_at__lt=end)
    resumes = runs.filter(status__in=[Run.Status.READY, Run.Status.HELD])
    statuses = Counter(runs.values_list("status", flat=True))
    lines: Counter[str] = Counter()
    covered, seconds = [], []
    for run in resumes.iterator(chunk_size=100):
        assert run.report is not None
        assert run.finished_at is not None
        lines.update(line.status for line in run.report.rewordings if line.status != "pending" or run.status == "held")
        seconds.append((run.finished_at - run.created_at).total_seconds())
        if run.coverage is not None:
            covered.append(run.coverage)
    rated = Feedback.objects.filter(run__in=runs).aggregate(count=Count("rating"), mean=Avg("rating"))
    edits = Feedback.objects.filter(run__in=resumes).exclude(proposal=None).count()
    skipped_jobs = runs.filter(status=Run.Status.SKIPPED).values("posting")
    wanted = StoredScenario.objects.active().filter(candidate=candidate, decision="pass")
    swept = {"sweep__candidate": candidate, "sweep__started_at__gte": start, "sweep__started_at__lt": end}
    spending = [
        calls.aggregate(tokens=Sum("tokens"), cost=Sum("cost"))
        for calls in (StoredCall.objects.filter(run__in=runs), SweepCall.objects.filter(**swept))
    ]
    costs = [spent["cost"] for spent in spending if spent["cost"] is not None]
    return Metrics(
        start=start,
        end=end,
        runs=statuses.total(),
        resumes=len(seconds),
        held_resumes=statuses[Run.Status.HELD],
        skips=statuses[Run.Status.SKIPPED],
        failures=statuses[Run.Status.FAILED],
        wrong_skips=wanted.filter(job__in=skipped_jobs).count(),
        ratings=rated["count"],
        mean_rating=rated["mean"],
        edits_per_resume=edits / len(seconds) if seconds else None,
        held_lines=lines["pending"],
        refused_lines=lines["refused"],
        coverage=fmean(covered) if covered else None,
        mean_seconds=fmean(seconds) if seconds else None,
        tokens=sum(spent["tokens"] or 0 for spent in spending),
        cost=sum(costs) if costs else None,
    )
