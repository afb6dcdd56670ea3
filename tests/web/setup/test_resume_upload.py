import json
from datetime import timedelta

import pytest
import weasyprint
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from hermes_resume.in_progress.models import ResumeDraft
from hermes_resume.queue.worker.catalog import find_due_work
from pool.confirming import evidence_lines, open_doubts, waiting_lines
from pool.ids import line_key
from pool.models import Candidate
from pool.revisions import current_revision
from pool.schema.evidence import Doubt
from tests import builders
from tests.convert import test_assisted, test_doubting
from tests.people import client_of, member
from tests.sample_jobs import edit

LINES = ["Cut PostgreSQL query time by 60% by rewriting the slowest reports.", "Ran the rota.", "Made the tea."]
JOB = {"name": "Larkspur Freight", "position": "Backend Engineer", "startDate": "2021-01", "highlights": LINES}
RESUME = json.dumps({"basics": {"name": "Noor Vance"}, "work": [JOB]}).encode()


@pytest.fixture
def client(candidate):
    return client_of(member(candidate))


@pytest.fixture
def upload(client, finish_tasks):
    def upload(address, content=RESUME, name="cv.json"):
        url = client.post(address, {"upload": "resume", "resume": SimpleUploadedFile(name, content)}).url
        assert f"Reading {name}" in client.get(url).text
        finish_tasks()
        return url

    return upload


def as_shown(page, **changes):
    form = page.context["form"]
    fields = {field.name: changes.get(field.name.split("-")[0], field.value() or "") for field in form}
    choices = {f"choice-{difference.key}": answer for difference, _, answer in page.context["differences"]}
    ticked = [line.item.id for line in form.lines if line.item.id in form.ticked and "the tea" not in line.item.text]
    return fields | choices | {"fact": ticked}


def test_a_second_resume_becomes_one_revision_once_checked(client, candidate, upload):
    url = upload(reverse("setup-resume", args=["noor"]))
    page = client.get(url)
    assert "A number differs." in page.text
    assert client.post(url, as_shown(page, dates="whenever")).status_code == 422

    # A correction that conflicts with the set-up is a new question.
    asked_again = client.post(url, as_shown(page, dates="2021 – 2024"))
    assert (asked_again.status_code, current_revision(candidate).number) == (422, 1)
    assert client.post(url, as_shown(asked_again)).status_code == 302

    revision = current_revision(candidate)
    facts = [fact.text for fact in revision.inputs.entries[0].roles[0].facts]
    assert (revision.number, facts[3:], "45%" in facts[1]) == (2, ["Ran the rota."], True)
    assert not ResumeDraft.objects.exists()


def test_a_new_candidate_exists_only_once_the_draft_is_saved(client, candidate, upload):
    url = upload(reverse("new-candidate"))
    assert Candidate.objects.count() == 1
    assert client_of(member(candidate, name="max")).get(url).status_code == 404
    client.post(url, as_shown(client.get(url), label="Larkspur Haulage", title="Lead"))
    (entry,) = current_revision(Candidate.objects.get(slug="noor-vance")).inputs.entries
    assert (entry.company, entry.roles[0].title, len(entry.roles[0].facts)) == ("Larkspur Haulage", "Lead", 2)


def save(client, url, *also_ticked):
    """The candidate's inputs, once the draft is saved with the ticks that it starts with."""
    page = client.get(url)
    data = as_shown(page)
    data["fact"] += [line.item.id for line in page.context["form"].lines if line.item.text in also_ticked]
    assert client.post(url, data).status_code == 302
    return current_revision(Candidate.objects.latest("created_at")).inputs


@pytest.mark.parametrize("address", ["/candidates/new", "/c/noor/setup/resume"])
def test_saving_confirms_the_ticked_lines_and_doubtful_ones_start_unticked(client, upload, address):
    supervisor = "Supervisor: Oona Reyes, 253-555-0142"
    inputs = save(client, upload(address, test_doubting.RESUME.encode(), "cv.txt"), supervisor)
    assert waiting_lines(inputs) == []
    assert {line.item.text: line.prints for line in evidence_lines(inputs) if "Clerk" in line.role.title} == {
        "Paid 310 staff every fortnight": True,
        "Salary: $52,300 a year": False,
        supervisor: True,
        "Filed 80 contracts a week.": True,
        "Reason for leaving: the branch closed.": False,
    }


def test_a_merge_confirms_only_the_waiting_lines_that_the_draft_showed(client, candidate, upload):
    seen, unseen = (fact.text for fact in builders.sample_inputs().entries[0].roles[0].facts[:2])
    edit(candidate, op="confirm_lines", lines=[line_key(seen), line_key(unseen)], confirmed=False)
    resume = json.dumps({"basics": {"name": "Noor Vance"}, "work": [JOB | {"highlights": [seen]}]}).encode()
    inputs = save(client, upload("/c/noor/setup/resume", resume))
    assert [line.item.text for line in waiting_lines(inputs)] == [unseen]


def test_a_draft_stored_in_format_1_has_its_doubtful_facts_unticked(client, upload):
    url = upload("/candidates/new")
    stored = builders.inputs(builders.job("Ran the rota.", "Salary: $52,300 a year"))
    ResumeDraft.objects.update(format=1, inputs_json=stored.model_dump_json(exclude={"unconfirmed"}))
    inputs = save(client, url)
    assert ([line.prints for line in evidence_lines(inputs)], inputs.unconfirmed) == ([True, False], ())


def test_lines_are_corrected_moved_and_made_headings(client, upload):
    url = upload("/candidates/new")
    job = builders.job("Ran the rota.", "Quill Prize", "Forklifts", "Choirs", "Sang tenor.")
    ResumeDraft.objects.update(inputs_json=builders.inputs(job).model_dump_json())
    rota, prize, skill, choirs, _ = (fact.id for fact in job.roles[0].facts)
    moves = {
        f"place-{prize}": "section:award",
        f"place-{skill}": "profile:skills",
        f"place-{choirs}": "heading:section",
    }
    page = client.get(url)
    new = {field.label: field.name for field, _ in page.context["form"].lists[-1].rows[-1]}
    typed = {f"text-{rota}": "Ran two rotas.", new["Certificate or licence"]: "First aid", new["Expires"]: "Apr 2031"}
    assert client.post(url, as_shown(page) | moves | typed).url == url

    inputs = save(client, url)

    assert [(e.type, e.heading, [fact.text for fact in e.roles[0].facts]) for e in inputs.entries] == [
        ("work_experience", "", ["Ran two rotas."]),
        ("award", "", ["Quill Prize"]),
        ("other", "Choirs", ["Sang tenor."]),
    ]
    assert "Forklifts" in inputs.profile.skills.provable["Skills"]
    assert str(inputs.profile.certifications[-1].expires) == "2031-04-30"


@pytest.mark.parametrize(("changes", "left"), [({}, 1), ({"right": "d"}, 0), ({"label": "Tern Haulage"}, 0)])
def test_a_doubt_stays_open_until_its_value_is_changed_or_found_right(client, upload, changes, left):
    url = upload("/candidates/new")
    job = builders.job("Ran the rota.")
    doubt = Doubt(id="d", about=job.id, field="company", value=job.company, question="Is this an employer?")
    ResumeDraft.objects.update(
        inputs_json=builders.inputs(job).model_copy(update={"doubts": (doubt,)}).model_dump_json()
    )
    page = client.get(url)
    assert page.context["form"].parts[0].fields[0].doubts == [doubt]
    client.post(url, as_shown(page, **changes) | changes)
    assert len(open_doubts(current_revision(Candidate.objects.latest("created_at")).inputs)) == left


def test_a_pdf_is_shown_as_its_pages(client, upload):
    url = upload(
        "/candidates/new", weasyprint.HTML(string="<h1>Noor Vance</h1><p>Routed trucks.").write_pdf(), "cv.pdf"
    )
    assert "Page 1 of the original" in client.get(url).text
    assert client.get(f"{url}?page=1").content.startswith(b"\x89PNG")
    assert client.get(f"{url}?page=2").status_code == 404


def test_an_unreadable_file_says_why_and_is_not_kept(client, upload):
    url = upload(reverse("setup-resume", args=["noor"]), b'{"basics": ')
    assert "valid JSON" in client.get(url).text
    assert not ResumeDraft.objects.get().content
    client.post(f"{url}/discard")
    assert not ResumeDraft.objects.exists()


def test_a_draft_goes_with_its_candidate(candidate, upload):
    upload(reverse("setup-resume", args=["noor"]))
    candidate.delete()
    assert not ResumeDraft.objects.exists()


@pytest.mark.parametrize("asked", [False, True])
def test_the_model_is_called_only_when_asked(client, endpoint, finish_tasks, asked):
    endpoint.answer = lambda body: test_assisted.NOTHING
    text = b"# Noor Vance\n\n## Experience\n\n### Clerk, Quillon Books\n\n2019 - 2021\n\n- Filed claims\n"
    client.post(
        reverse("setup-resume", args=["noor"]), {"resume": SimpleUploadedFile("cv.md", text), "use_model": asked}
    )
    finish_tasks()
    assert (len(endpoint.requests), ResumeDraft.objects.get().error) == (asked, "")


@pytest.mark.parametrize(("days", "left"), [(6, 1), (8, 0)])
def test_a_worker_discards_an_abandoned_draft_after_a_week(upload, days, left):
    upload(reverse("setup-resume", args=["noor"]))

    find_due_work(timezone.now() + timedelta(days=days))

    assert ResumeDraft.objects.count() == left


def test_an_unticked_line_is_remembered_by_the_next_resume(client, candidate, upload):
    address = reverse("setup-resume", args=["noor"])
    url = upload(address)
    client.post(url, as_shown(client.get(url)))
    offered = {one.theirs: (one.ours, answer) for one, _, answer in client.get(upload(address)).context["differences"]}
    assert offered["Made the tea."] == ("", "keep")
