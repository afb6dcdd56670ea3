"""A long history in seconds: a few jobs go through the real engine and reviews, and the database copies their rows."""

import operator
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.db.models import Field, Model
from django.utils import timezone

from feedback.evaluation.development import evaluate
from feedback.models import Proposal
from feedback.proposals.deciding import reject
from feedback.reviews import signing
from feedback.reviews.remarks import give_feedback
from feedback.sweep.sweeping import sweep
from hermes_resume.demo import POSTINGS_FILE
from hermes_resume.demo.script import past_jobs
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.jobs.models import JobPosting
from hermes_resume.jobs.tracking import mark_applied
from hermes_resume.runs.models import Run
from hermes_resume.runs.work import work_on
from pool.edits import EDITS, Edit
from pool.models import Candidate
from pool.revisions import apply_edits

JOBS = 25
# A copy's ids and fingerprints are the original's, with its number in place of this many leading digits.
_PREFIX = 8

Originals = dict[type[Model], list[Any]]


def make_history(candidate: Candidate, user: User) -> tuple[Originals, dict[str, object]]:
    """Return the rows to copy, and a value for each parameter of the site's addresses."""
    today, author = timezone.localdate(), user.username
    postings = [*(job.posting for job in past_jobs()), *read_posting_files([POSTINGS_FILE])][-JOBS:]
    for posting in postings:
        work_on(str(submit_posting(candidate, posting, today=today).pk), operator.call)
    resumes = list(Run.objects.filter(status=Run.Status.READY).order_by("-score", "created_at"))
    skips = list(Run.objects.filter(status=Run.Status.SKIPPED).order_by("created_at"))
    for run in resumes[1::2]:
        signing.accept(run, user)
    for run in skips[1::2]:
        signing.agree_with_skip(run, user)
    for run in resumes[::4]:
        give_feedback(run, author=author, comment="", rating=4)

    shown = resumes[0]
    mark_applied(resumes[1].posting, resumes[1], on=today, today=today, author=author)
    candidate.pushed_resumes.create(company_name="Example", latex_content="A resume.", posting=shown.posting)
    candidate.workflow_logs.create(status="completed", posting=shown.posting)
    remark = give_feedback(shown, author=author, comment="Too modest.")
    refused = give_feedback(shown, author=author, comment="Wrong.", edits=_correction(shown, 0))
    reject(Proposal.objects.get(feedback=refused), author=author)
    originals = {model: list(model._default_manager.values_list("pk", flat=True)) for model in _growing_models()}

    # These stay single, since they come of deciding on edits and not of taking in jobs.
    apply_edits(candidate, _correction(shown, 1), author=author, reason="More exact")
    proposed = give_feedback(shown, author=author, comment="Not quite.", edits=_correction(shown, 2))
    evaluate(str(proposed.proposal_id), operator.call)
    sweep(candidate, operator.call)
    assert shown.report
    return originals, {
        "slug": candidate.slug,
        "run_id": shown.pk,
        "skipped_run_id": skips[0].pk,
        "posting_id": shown.posting_id,
        "proposal_id": proposed.proposal_id,
        "remark_id": remark.pk,
        "scenario_id": candidate.scenarios.filter(side="development").earliest("created_at").pk,
        "pushed_id": candidate.pushed_resumes.get().pk,
        "step_id": resumes[1].posting.steps.get().pk,
        "fact_id": shown.report.lines[1].facts[0].id,
        "entry_id": shown.report.lines[1].entry,
        "number": 2,
        "kind": "header",
    }


def _correction(run: Run, line: int) -> tuple[Edit, ...]:
    assert run.report
    fact = run.report.lines[line].facts[0]
    return EDITS.validate_python([{"op": "correct_fact", "fact": fact.id, "text": f"{fact.text[:-1]} last year."}])


def _growing_models() -> list[type[Model]]:
    """Jobs, proposals, and every table that leads to one."""
    found: list[type[Model]] = [JobPosting, Proposal]
    for parent in found:
        for model in apps.get_models():
            if model not in found and any(field.related_model is parent for field in model._meta.fields):
                found.append(model)
    return found


def grow(originals: Originals, runs: int) -> None:
    """Add whole copies of the history, each an hour older than the last, until there are this many runs."""
    numbers = range(Run.objects.count() // JOBS, runs // JOBS)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE copies (hours integer, prefix text)")
        cursor.executemany("INSERT INTO copies VALUES (%s, %s)", [(n, f"{n:0{_PREFIX}x}") for n in numbers])
        for model, keys in originals.items():
            if keys:
                cursor.execute(
                    _copying(model, originals), [model._meta.pk.get_db_prep_value(k, connection) for k in keys]
                )
        cursor.execute("DROP TABLE copies")
    if connection.vendor == "postgresql":
        # Autovacuum would have done this long before a real history grew so far. Nothing does it for SQLite.
        connection.cursor().execute("VACUUM ANALYZE")


def _copying(model: type[Model], originals: Originals) -> str:
    quoted = connection.ops.quote_name
    fields = [field for field in model._meta.fields if field is not model._meta.auto_field]
    columns = {quoted(field.column or ""): field for field in fields}
    values = (_copied(field, f"original.{column}", originals) for column, field in columns.items())
    table, key = quoted(model._meta.db_table), quoted(model._meta.pk.column or "")
    return (
        f"INSERT INTO {table} ({', '.join(columns)}) SELECT {', '.join(values)} "
        f"FROM copies CROSS JOIN {table} original WHERE original.{key} IN ({', '.join(['%s'] * len(originals[model]))})"
    )


def _copied(field: "Field[Any, Any]", column: str, originals: Originals) -> str:
    if field.primary_key or field.related_model in originals or field.name == "fingerprint":
        return f"CAST(copies.prefix || substr(CAST({column} AS text), {_PREFIX + 1}) AS {field.db_type(connection)})"
    if field.get_internal_type() != "DateTimeField":
        return column
    if connection.vendor == "postgresql":
        return f"{column} - copies.hours * interval '1 hour'"
    return f"datetime({column}, -copies.hours || ' hours') || substr({column}, 20)"
