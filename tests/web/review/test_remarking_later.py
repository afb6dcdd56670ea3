"""Remarks made after other remarks, later revisions or reruns. Forms are filled in from what the page shows."""

import pytest

from feedback.models import Feedback, Proposal
from feedback.proposals.deciding import approve
from hermes_resume.in_progress.models import DraftRemark
from hermes_resume.jobs.intake import receive_posting, set_run_on_arrival, submit_posting
from hermes_resume.jobs.models import Shelf
from hermes_resume.jobs.tracking import shelve
from hermes_resume.runs.submit import rerun
from pool.edits import AddToProfile, CorrectFact, HideFact, RemoveItem, SetProfile
from pool.ids import answer_id
from pool.revisions import apply_edits, current_revision
from tests.conftest import BACKEND_JOB, TODAY

HTMX = {"HX-Request": "true"}
LINE = "line?id=tracking"
IN_GO = CorrectFact(fact="tracking", text="Built a shipment tracking API in Go for 300 depots.")


@pytest.fixture
def run(run_posting):
    return run_posting()


@pytest.fixture
def again(finish_runs):
    def again(run):
        new = rerun(run.posting, today=TODAY)
        finish_runs()
        new.refresh_from_db()
        return new

    return again


def opened(client, run, subject, slug):
    forms = client.get(f"/runs/{run.id}/on/{subject}", headers=HTMX).context["forms"]
    return next(form for form in forms if form.slug == slug)


def sent(client, form, do="send", **typed):
    shown = {field.name: field.value() for field in form if field.value() is not None}
    return client.post(form.url, shown | typed | {"do": do}, headers=HTMX)


def retyped(client, form, old, new, do="send", **extra):
    assert old in form["text"].value()
    return sent(client, form, do, text=form["text"].value().replace(old, new), **extra)


def change(candidate, *edits):
    apply_edits(candidate, edits, author="ola", reason="Elsewhere")


def approved(candidate):
    for proposal in Proposal.objects.order_by("created_at"):
        approve(proposal, author="ola")
    return current_revision(candidate).inputs


def tracking(inputs):
    return inputs.find_fact("tracking").fact.text


def test_corrections_of_one_line_add_up(candidate, reviewer, run):
    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "300", "340", "gather")
    retyped(reviewer, opened(reviewer, run, LINE, "reword"), "Django", "Flask", as_correction="gather")
    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "shipment", "parcel", "gather")
    reviewer.post(f"/runs/{run.id}/review")
    assert tracking(approved(candidate)) == "Built a parcel tracking API in Python and Flask for 340 depots"


def test_a_form_opened_before_another_correction_cannot_erase_it(reviewer, run):
    in_another_tab = opened(reviewer, run, LINE, "reword")
    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "300", "340", "gather")
    reply = retyped(reviewer, in_another_tab, "Django", "Flask", as_correction="gather")
    assert reply.status_code == 422
    (error,) = next(form for form in reply.context["forms"] if form.is_bound).non_field_errors()
    assert "changed since you opened it" in error
    assert "340" in error
    assert "Flask" in reply.text
    assert DraftRemark.objects.count() == 1


def test_a_revised_setting_keeps_what_it_and_other_remarks_set(candidate, reviewer, run):
    def search(**typed):
        sent(reviewer, opened(reviewer, run, "pass", "search"), "gather", **typed)

    search(search__places="Tacoma, WA")
    sent(reviewer, opened(reviewer, run, "pass", "should-skip"), "gather", way="Rule out work as “Backend Engineer”.")
    search(seniority=["mid"])
    reviewer.post(f"/runs/{run.id}/review")
    profile = approved(candidate).profile
    assert profile.search.places == ("Tacoma, WA",)
    assert (profile.excluded_roles, profile.seniority) == (("Backend Engineer",), ("mid",))


def test_a_correction_on_an_older_run_builds_on_the_current_text(candidate, reviewer, run):
    change(candidate, IN_GO)
    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "300", "340")
    assert tracking(approved(candidate)) == "Built a shipment tracking API in Go for 340 depots."


@pytest.mark.parametrize(
    ("edit", "words"),
    [(HideFact(fact="tracking"), "hidden already"), (RemoveItem(type="fact", id="tracking"), "has been removed")],
)
@pytest.mark.parametrize("slug", ["correct", "reword", "hide", "prefer"])
def test_a_line_that_no_longer_prints_says_so(candidate, reviewer, run, edit, words, slug):
    change(candidate, edit)
    reply = sent(reviewer, opened(reviewer, run, LINE, slug))
    assert (reply.status_code, words in reply.text) == (422, True)
    assert not Feedback.objects.exists()


def test_an_unsent_review_follows_its_job_through_a_rerun(candidate, reviewer, run, again):
    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "300", "340", "gather")
    change(candidate, SetProfile(field="location", value="Olympia, WA"))
    new = again(run)
    assert "340" in reviewer.get(f"/runs/{new.id}").context["resume_html"]
    reviewer.post(f"/runs/{new.id}/review")
    assert Feedback.objects.get().run == run
    assert "340" in tracking(approved(candidate))


def test_a_gathered_remark_never_erases_a_later_change(candidate, reviewer, run):
    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "300", "340", "gather")
    change(candidate, IN_GO)
    assert "is out of date" in reviewer.get(f"/runs/{run.id}").text
    assert reviewer.post(f"/runs/{run.id}/review").status_code == 409

    retyped(reviewer, opened(reviewer, run, LINE, "correct"), "Python and Django", "Go", "gather")
    reviewer.post(f"/runs/{run.id}/review")
    assert tracking(approved(candidate)) == "Built a shipment tracking API in Go for 340 depots."


def test_a_flip_is_tried_on_every_active_job_run_or_not(candidate, reviewer, run):
    def job(number, company):
        text = f"{BACKEND_JOB.job_description}\nDepot {number}."
        return BACKEND_JOB.model_copy(update={"company_name": company, "job_description": text})

    queued = submit_posting(candidate, job(0, "Marrow Logistics"), today=TODAY).posting
    set_run_on_arrival(candidate, False)
    waiting, archived = (receive_posting(candidate, job(n, "Marrow Logistics"), today=TODAY) for n in (1, 2))
    shelve(archived, Shelf.ARCHIVED)
    for number in range(3, 55):
        receive_posting(candidate, job(number, "Tern Freight"), today=TODAY)

    ways = opened(reviewer, run, "pass", "should-skip").ways()
    assert set(ways["Rule out jobs at Marrow Logistics."]) == {(queued, "skip"), (waiting, "skip")}
    assert "Trying it on 54 other jobs" in reviewer.get(f"/runs/{run.id}/on/pass", headers=HTMX).text
    assert "Also changes 2 other" in reviewer.get(f"/runs/{run.id}/on/pass?every_job=1", headers=HTMX).text


def test_a_skip_that_no_small_change_lifts_says_why(candidate, reviewer, run_posting):
    change(candidate, AddToProfile(field="search.countries", value="US"))
    run = run_posting(BACKEND_JOB.model_copy(update={"location": "Remote - Europe"}))
    reply = reviewer.get(f"/runs/{run.id}/on/skip", headers=HTMX)
    assert reply.context["opened"] == "should-pass"
    assert "The job is in Europe, and the candidate searches in United States. No small change" in reply.text


def test_a_decision_that_has_flipped_since_says_so(candidate, reviewer, run):
    change(candidate, AddToProfile(field="excluded_companies", value="Marrow Logistics"))
    assert "skip it already" in reviewer.get(f"/runs/{run.id}/on/pass", headers=HTMX).text


@pytest.mark.parametrize(("slug", "typed"), [("add-fact", {}), ("add-entry", {"name": "Kelp"})])
def test_evidence_of_a_barred_skill_lifts_the_bar_or_is_refused(candidate, reviewer, run_posting, again, slug, typed):
    change(candidate, SetProfile(field="skills.never_claim", value=["k8s", "Terraform"]))
    run = run_posting()
    form = opened(reviewer, run, f"ask?id={answer_id('Kubernetes')}", slug)
    text = "Ran four services on Kubernetes."
    assert "Tick it to lift it" in sent(reviewer, form, text=text, **typed).text
    assert "never to claim Terraform" in sent(reviewer, form, text=f"{text} Used Terraform.", lift="k8s", **typed).text

    sent(reviewer, form, text=text, lift="k8s", **typed)
    assert approved(candidate).profile.skills.never_claim == ("Terraform",)
    assert text[:-1] in [line.text for line in again(run).report.lines]


def test_barring_a_skill_leaves_the_next_resume_ready(candidate, reviewer, run_posting, again):
    change(
        candidate,
        AddToProfile(field="skills.provable.Backend", value="AWS"),
        AddToProfile(field="certifications", value={"name": "AWS Certified Cloud Practitioner"}),
        SetProfile(field="headline", value="Backend engineer, Python and AWS"),
    )
    run = run_posting()
    form = opened(reviewer, run, "skill?id=AWS", "cannot-claim")
    assert "“AWS Certified Cloud Practitioner” still prints" in form.explanation
    assert "Rewrite it without AWS" in sent(reviewer, form).text

    sent(reviewer, form, headline="Backend engineer")
    assert approved(candidate).profile.skills.never_claim == ("AWS",)
    assert again(run).status == "ready"
