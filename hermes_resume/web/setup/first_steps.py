"""The path to a first resume. Nothing about it is stored: each step is done when the data says so."""

from typing import NamedTuple

from django.urls import reverse

from hermes_resume.runs.models import Run
from pool.confirming import waiting_lines
from pool.models import Candidate
from pool.revisions import current_revision
from pool.schema.inputs import Inputs
from pool.schema.profile import Profile

_RECENT_JOBS = 50


class FirstStep(NamedTuple):
    title: str
    advice: str
    is_done: bool
    action: str = ""
    url: str = ""


def first_steps(candidate: Candidate) -> list[FirstStep]:
    inputs = current_revision(candidate).inputs
    postings = candidate.postings.select_related("latest_run").defer("value_json", "latest_run__report_json")
    runs = [posting.latest_run for posting in postings.order_by("-created_at")[:_RECENT_JOBS] if posting.latest_run]
    paste = FirstStep(
        "Paste a posting",
        "Copy the whole text of a job that you would apply for.",
        bool(runs),
        "Add a posting",
        reverse("paste", args=[candidate.slug]),
    )
    return [_profile(candidate.slug, inputs.profile), _evidence(candidate.slug, inputs), paste, _resume(runs)]


def _and_back(url_name: str, slug: str, *args: str, **query: str) -> str:
    return reverse(url_name, args=[slug, *args], query={**query, "next": reverse("getting-started", args=[slug])})


def _profile(slug: str, profile: Profile) -> FirstStep:
    title = "Fill in the profile"
    if not (profile.email or profile.phone):
        url = _and_back("setup-profile", slug, edit="section.contact")
        return FirstStep(
            title, "An employer needs an email address or a phone number.", False, "Add contact details", url
        )
    if not any(profile.skills.provable.values()):
        url = _and_back("setup-profile", slug, edit="new-group.")
        return FirstStep(title, "List the skills that you could back up in an interview.", False, "Add skills", url)
    advice = "Education, certificates and where you want to work go there too."
    return FirstStep(title, advice, True, "Open the profile", reverse("setup-profile", args=[slug]))


def _evidence(slug: str, inputs: Inputs) -> FirstStep:
    title = "Add a job and what you did there"
    if waiting_lines(inputs):
        advice = "Say which of the lines may print. Until then, a resume that has one is held."
        return FirstStep(title, advice, False, "Confirm the lines", _and_back("setup-confirm", slug))
    has_facts = any(not placed.fact.hidden for placed in inputs.placed_facts())
    if inputs.entries and not has_facts:
        entry = inputs.entries[0]
        advice = f"{entry.label} has nothing to print yet. Say plainly what you did, such as “Trained 12 new staff”."
        url = _and_back("setup-entry", slug, entry.id, edit=f"new-fact.{entry.roles[0].id}")
        return FirstStep(title, advice, False, "Add what you did", url)
    advice = "Paste the bullets from an old resume, or write one line for each thing. A project will do as well."
    return FirstStep(title, advice, has_facts, "Add a job", _and_back("setup-entry-new", slug))


def _resume(runs: list[Run]) -> FirstStep:
    title = "Read your first resume"
    if not runs:
        return FirstStep(title, "It is made as soon as a posting fits.", False)
    if made := next((run for run in runs if run.status in {Run.Status.READY, Run.Status.HELD}), None):
        advice = "Select any line to see its source or to correct it."
        return FirstStep(title, advice, True, "Open the resume", reverse("run", args=[made.pk]))
    url = reverse("run", args=[runs[0].pk])
    if runs[0].finished_at:
        return FirstStep(title, f"The last posting gave no resume. {runs[0].reason}", False, "See why", url)
    return FirstStep(title, "It is being made now.", False, "Open the resume", url)
