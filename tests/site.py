"""Every route of the site, found from the URL resolver, with sample values that make each one an address."""

import operator
from typing import NamedTuple

from django.contrib.auth.models import User
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from feedback.evaluation.development import evaluate
from feedback.reviews.remarks import give_feedback
from feedback.sweep.sweeping import sweep
from hermes_resume.accounts.invitations import invite
from hermes_resume.accounts.keys import authenticate, create_key
from hermes_resume.accounts.links import start_reset
from hermes_resume.engine.render.fonts import font_files
from hermes_resume.in_progress.models import DraftRemark
from hermes_resume.jobs.tracking import mark_applied
from hermes_resume.runs.letters import write_cover_letter
from pool.edits import EDITS
from pool.revisions import apply_edits
from tests.conftest import BACKEND_JOB, NURSING_JOB, TODAY
from tests.people import member

OWNER = "olivia"


class Route(NamedTuple):
    name: str
    parameters: tuple[str, ...]


def routes(patterns=None, namespace="", inherited=()):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from routes(pattern.url_patterns, inner, parameters)
        elif pattern.name:
            yield Route(namespace + pattern.name, parameters)
        else:
            assert pattern.callback.__name__ == "unknown_route", f"Name the route {pattern}, so that it is walked."


def _correction(fact, text):
    return EDITS.validate_python([{"op": "correct_fact", "fact": fact, "text": text}])


def sample_values(candidate, run_posting):
    """Give the candidate one of everything. A new URL parameter gets a row here; `ROUTE.NAME` is for one route."""
    owner = member(candidate, name=OWNER)
    run, skipped = run_posting(BACKEND_JOB), run_posting(NURSING_JOB)
    edits = _correction("queries", "Cut PostgreSQL query time by 50%.")
    proposed = give_feedback(run, author=OWNER, comment="It was more than that.", edits=edits)
    apply_edits(candidate, _correction("tracking", "Built a Django API for 340 depots."), author=OWNER, reason="Count")
    evaluate(str(proposed.proposal_id), operator.call)
    write_cover_letter(str(run.pk), operator.call)
    old_resume = candidate.revisions.get(number=1).inputs_json
    forgetful = User.objects.create_user("forgetful")
    return {
        "slug": candidate.slug,
        "run_id": run.pk,
        "skipped_run_id": skipped.pk,
        "posting_id": run.posting_id,
        "step_id": mark_applied(run.posting, run, on=TODAY, today=TODAY, author=OWNER).pk,
        "proposal_id": proposed.proposal_id,
        "remark_id": give_feedback(run, author=OWNER, comment="Too modest.", rating=3).pk,
        "draft_id": DraftRemark.objects.create(run=run, user=owner, comment="Not sure yet.", edits_json="[]").pk,
        "question_id": candidate.questions.create(sweep=sweep(candidate, operator.call), answered_in="evidence").pk,
        "scenario_id": run.posting.scenario.pk,
        "pushed_id": candidate.pushed_resumes.create(company_name="Marrow", latex_content="Noor Vance").pk,
        "resume_id": candidate.resume_drafts.create(user=owner, file_name="cv.pdf", inputs_json=old_resume).pk,
        "board_id": candidate.boards.create(service="lever", name="Marrow", every_hours=6).pk,
        "number": 2,
        "fact_id": "tracking",
        "entry_id": "larkspur",
        "kind": "header",
        "remark.slug": "header",
        "membership_id": member(candidate, "reviewer", name="rowan").memberships.get().pk,
        "key_id": authenticate(create_key(candidate, "operate", made_by=owner, name="Nightly feed")).pk,
        "join.token": invite(candidate, "operator", made_by=owner, now=timezone.now()),
        "invitation_id": candidate.invitations.get().pk,
        "user_id": forgetful.pk,
        "reset-password.token": start_reset("forgetful").rsplit("/", 1)[1],
        "token": "made-up",
        "resume-font.name": next(iter(font_files())),
    }


def address(route, values):
    found = {name: values.get(f"{route.name}.{name}", values.get(name)) for name in route.parameters}
    assert None not in found.values(), f"Add a sample value in tests/site.py for {route.name}: {found}"
    return reverse(route.name, kwargs=found)
