"""The chart of lessons added and retired."""

from django.db.models import Q
from django.urls import reverse

from feedback.insights.figures import MOST_STEPS, Chart, Figure, Step
from pool.models import Candidate, Revision

_RECENT_REVISIONS = 500


def lessons_chart(candidate: Candidate) -> Chart:
    newest = candidate.revisions.order_by("-number").values_list("number", flat=True)[0]
    # A text search finds the revisions that may have touched a lesson, without parsing them all.
    suspects = candidate.revisions.filter(
        Q(edits_json__contains='lesson"') | Q(number=1), number__gt=newest - _RECENT_REVISIONS
    )
    latest = suspects.select_related("parent").order_by("-number")[:MOST_STEPS]
    steps = (_step(revision, candidate.slug) for revision in reversed(latest))
    return Chart(
        id="lessons",
        title="Lessons added and retired",
        method="Counted in each revision that changed which lessons are in force.",
        shape="bars",
        steps=tuple(step for step in steps if any(figure.value for figure in step.figures)),
        needs="It needs 1 lesson. “Use this for jobs like this”, on any line of a resume, proposes one.",
    )


def _step(revision: Revision, slug: str) -> Step:
    before, after = _in_force(revision.parent), _in_force(revision)
    return Step(
        label=f"Revision {revision.number}",
        revisions=(revision.number,),
        records=reverse("revision", args=[slug, revision.number]),
        figures=(
            Figure(name="Added", unit="count", value=len(after - before)),
            Figure(name="Retired", unit="count", value=len(before - after)),
        ),
    )


def _in_force(revision: Revision | None) -> set[str]:
    return {lesson.id for lesson in revision.inputs.policy.lessons if not lesson.retired} if revision else set()
