import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from hermes_resume.web.setup.upload import LIMIT, MAX_UPLOAD_BYTES
from pool.revisions import current_revision
from tests.web.setup.browsing import OpenForm, now, press, url_of

BAKERY = "company: Millrace Bakery\ntitle: Baker\ndates: 2015 – 2017\n\n## What was done\n- Baked 900 loaves a night\n"
DEEDS = ["Baked 900 loaves a night for 12 shops", "Cut flour waste from 9% to 4%"]


def fact(candidate, fact_id):
    return now(candidate).find_fact(fact_id).fact


def upload(client, **files):
    sent = [SimpleUploadedFile(f"{name}.md", content) for name, content in files.items()]
    return OpenForm(client, "upload").save(markdown=sent)


@pytest.mark.parametrize(
    "pasted",
    [
        f"{DEEDS[0]}\r\n{DEEDS[1]}\r\nMy salary was $41,000",
        f"• Baked 900 loaves a night\r\n  for 12 shops\r\n• {DEEDS[1]}\r\n• My salary was $41,000",
        f"1. {DEEDS[0]}\n2. {DEEDS[1]}\n\nPrivate:\n- My salary was $41,000\n- Built a rival bakery",
    ],
)
def test_pasted_bullets_become_facts_and_the_rest_notes(operator, candidate, pasted):
    page = OpenForm(operator, "entry-new").save(label="Millrace", title="Baker", period="2015-2017", bullets=pasted)
    [role] = now(candidate).entries[-1].roles
    assert [fact.text for fact in role.facts] == DEEDS
    assert "My salary was $41,000" in [note.text for note in role.notes]
    assert page.request["PATH_INFO"] == url_of("confirm")


def test_a_job_needs_a_title_and_is_not_added_twice(operator, candidate):
    assert "A job needs a title." in OpenForm(operator, "entry-new").save(label="Millrace").text
    again = OpenForm(operator, "entry-new").save(label="Larkspur Freight", title="Backend Engineer", period="Jan 2021")
    assert "is here already" in again.text
    assert current_revision(candidate).number == 1


def test_an_entry_gains_a_role_and_changes_kind(operator, candidate):
    OpenForm(operator, "evidence", "new-role.larkspur").save(title="Intern", period="2020", bullets="Fixed 40 bugs")
    OpenForm(operator, "evidence", "entry.tidewatch").save(type="oss_contribution", label="Tides")
    larkspur, _, tides = now(candidate).entries
    assert (larkspur.roles[1].title, larkspur.roles[1].facts[0].text) == ("Intern", "Fixed 40 bugs")
    assert (tides.type, tides.name, tides.company) == ("oss_contribution", "Tides", "")


def test_jobs_and_roles_are_listed_newest_first_and_offer_no_move(operator, candidate):
    OpenForm(operator, "entry-new").save(label="Millrace", title="Baker", period="2001 - 2002")
    OpenForm(operator, "evidence", "new-role.millrace").save(title="Head of Ovens", period="Jan 2026 - Present")
    page = operator.get(url_of("evidence"))
    assert [entry.id for entry in page.context["entries"]] == ["millrace", "larkspur", "quillon", "tidewatch"]
    assert page.text.index("Head of Ovens") < page.text.index("Baker")
    assert "Move " not in page.text[: page.text.index('aria-label="Larkspur')]


def test_a_project_moves_among_the_projects(operator, candidate):
    OpenForm(operator, "entry-new").save(label="Millrace", title="Baker")
    OpenForm(operator, "entry-new").save(type="personal_project", label="Kiln")
    page = press(operator, candidate, "evidence", "up", "entry.kiln")
    assert [entry.id for entry in page.context["entries"]][-2:] == ["kiln", "tidewatch"]


def test_facts_are_added_moved_hidden_shown_and_removed(operator, candidate):
    OpenForm(operator, "evidence", "new-fact.larkspur-role").save(text="Ran <b>9</b> drills.")
    press(operator, candidate, "evidence", "down", "fact.tracking")
    press(operator, candidate, "evidence", "hide", "fact.queries")
    assert fact(candidate, "queries").hidden
    press(operator, candidate, "evidence", "show", "fact.queries")
    OpenForm(operator, "evidence", "fact.invoices").save(role="larkspur-role")
    page = press(operator, candidate, "evidence", "remove", "fact.mentoring")
    queries, tracking, added, invoices = now(candidate).entries[0].roles[0].facts
    assert (queries.id, queries.hidden, tracking.id, invoices.id) == ("queries", False, "tracking", "invoices")
    assert added.text == "Ran <b>9</b> drills."
    assert "<b>9" not in page.text
    assert reverse("fact-history", args=["noor", "queries"]) in page.text


def test_a_note_becomes_a_fact_and_a_fact_a_note(operator, candidate):
    press(operator, candidate, "evidence", "promote", "note.driver-app")
    press(operator, candidate, "evidence", "demote", "fact.mentoring")
    OpenForm(operator, "evidence", "new-note.larkspur-role").save(text="Kafka", about="cannot_prove")
    role = now(candidate).entries[0].roles[0]
    assert role.facts[-1].text == "The mobile team owned the driver app."
    assert [(note.kind, note.text[:8]) for note in role.notes] == [("other", "Mentored"), ("cannot_prove", "Kafka")]


def test_a_wording_is_checked_and_goes_with_the_text_it_was_for(operator, candidate):
    form = OpenForm(operator, "evidence", "fact.queries")
    assert "claims more than its fact" in form.save(wording="Cut PostgreSQL query time by 90%.").text
    form.save(wording="Cut PostgreSQL query time by 45%.")
    press(operator, candidate, "evidence", "withdraw", "fact.queries")
    assert fact(candidate, "queries").wording == ""
    operator.post(url_of("evidence"), {"undo": 3})
    assert "has been withdrawn" in OpenForm(operator, "evidence", "fact.queries").save(text="Cut time by 30%.").text
    assert fact(candidate, "queries").wording == ""


def test_two_facts_cannot_each_wait_for_the_other(operator):
    OpenForm(operator, "evidence", "fact.queries").save(follows="tracking")
    assert OpenForm(operator, "evidence", "fact.tracking").save(follows="queries").status_code == 422


def test_removing_an_entry_on_its_own_page_leads_to_the_rest(operator):
    url = reverse("setup-entry", args=["noor", "quillon"])
    page = operator.post(url, {"do": "remove", "key": "entry.quillon", "base": 1}, follow=True)
    assert (page.request["PATH_INFO"], page.context["saved"].number) == (url_of("evidence"), 2)


def test_several_files_are_one_revision(operator, candidate):
    upload(operator, bakery=BAKERY.replace("\n", "\r\n").encode("utf-8-sig"), mill=BAKERY.replace("race", "").encode())
    assert [entry.label for entry in now(candidate).entries[3:]] == ["Millrace Bakery", "Mill Bakery"]
    assert current_revision(candidate).number == 2
    assert "is here already" in upload(operator, again=BAKERY.encode()).text


def test_every_problem_of_every_file_is_shown_and_nothing_is_added(operator, candidate):
    page = upload(operator, good=BAKERY.encode(), wide=b"\0\1\2", bare=b"dates: soon\n- Baked 9 pies")
    for problem in ("wide.md: The file isn&#x27;t text", "This job has no company", "be read as dates"):
        assert problem in page.text
    assert (page.status_code, current_revision(candidate).number) == (422, 1)


def test_an_uploaded_wording_is_checked_too(operator):
    page = upload(operator, bakery=f"{BAKERY}  - wording: Baked 9,000 loaves a night\n".encode())
    assert "claims more than its fact" in page.text


def test_too_much_at_once_is_refused(operator):
    assert f"too much at once. {LIMIT}" in upload(operator, one=b"a" * MAX_UPLOAD_BYTES, two=b"b").text
