from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from feedback.follow_up.schedule import check_now
from tests.following import SKIP_EVERYTHING, applied, new_jobs, review, teach
from tests.people import client_of, member


def test_a_revision_shows_what_was_observed_and_links_to_the_revert(candidate, finish_runs, finish_tasks):
    client = client_of(member(candidate))
    page = reverse("revision", args=["noor", applied(candidate, SKIP_EVERYTHING, proposer="search").number])
    assert "0 so far" in client.get(page).text
    review(new_jobs(candidate, 20)[:3])
    finish_runs()
    check_now(candidate)
    finish_tasks()

    text = client.get(page).text

    assert "Did harm" in text
    assert text.count("not scored") == 17
    assert reverse("proposal", args=[candidate.proposals.get(status="pending").pk]) in text
    assert "1 proposed · 1 approved" in client.get(reverse("inbox", args=["noor"])).text


def test_lessons_are_measured_on_request_and_shown_as_text(candidate, finish_tasks):
    client = client_of(member(candidate))
    teach(candidate, {"kind": "instruction", "text": "Be <b>brief</b>."})

    assert "Measuring" in client.post(reverse("measure-lessons", args=["noor"]), follow=True).text
    finish_tasks()

    text = client.get(reverse("lessons", args=["noor"])).text
    assert "Be &lt;b&gt;brief" in text
    assert "no model is set" in text


def test_a_playbook_is_downloaded_and_uploaded(candidate):
    client, page = client_of(member(candidate)), reverse("playbook", args=["noor"])
    teach(candidate, {"kind": "instruction", "text": "Play down Quillon."})
    content = client.get(reverse("playbook-file", args=["noor"])).content

    def upload(content):
        return client.post(page, {"file": SimpleUploadedFile("mine.yaml", content)}, follow=True)

    assert "It names an employer" in client.get(page).text
    refused = upload(content.replace(b"settings: {}", b"settings: {screening: {pass_score: high}}"))
    assert (refused.status_code, "mine.yaml:" in refused.text) == (422, True)
    settings = b"settings: {screening: {pass_score: 45}, gate: {min_lines: 0}}"
    taken = upload(content.replace(b"settings: {}", settings)).text
    assert "made 1 proposal." in taken
    assert "“Fewest bullets” was left out" in taken
