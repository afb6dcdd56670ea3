import json

import pypdfium2
import pytest
from django.urls import reverse

from hermes_resume.runs.letters import letter_state, request_letter
from tests.model_server import failure
from tests.people import client_of, member
from tests.sample_jobs import edit


@pytest.fixture
def run(candidate, run_posting, finish_tasks):
    edit(candidate, op="set_profile", field="skills.never_claim", value=["Rust"])
    run = run_posting()
    request_letter(run)
    finish_tasks()
    return run


@pytest.fixture
def client(candidate):
    return client_of(member(candidate, name="ana"))


def opened(client, run, how="edit"):
    return client.get(f"{reverse('letter', args=[run.id])}?{how}").context["form"].initial


def save(client, run, typed):
    return client.post(reverse("letter-edit", args=[run.id]), typed)


def test_an_edit_prints_with_who_vouched_and_goes_out_of_date_with_its_fact(candidate, run, client, finish_tasks):
    typed = opened(client, run)
    body = typed["body"].replace("300 depots", "all 300 of our busy depots").replace("\n", "\r\n")
    save(client, run, {**typed, "body": body, "reason": "I grew up beside your <b>yard</b>."})
    assert letter_state(run).status == "queued"
    finish_tasks()

    state = letter_state(run)
    printed = " ".join(pypdfium2.PdfDocument(bytes(state.stored.pdf))[0].get_textpage().get_text_range().split())
    vouched = [(each.vouched_by, [fact.id for fact in each.facts]) for each in state.letter.claims if each.vouched_by]
    assert state.status == "ready"
    assert vouched == [("ana", ["tracking"]), ("ana", [])]
    assert "our busy depots" in printed
    assert "I grew up beside your <b>yard</b>. I would welcome" in printed
    assert "&lt;b&gt;yard" in client.get(reverse("letter", args=[run.id])).text
    assert "I grew up" in client.get(reverse("letter-txt", args=[run.id])).text

    edit(candidate, op="hide_fact", fact="tracking")
    assert "has been hidden" in letter_state(run).out_of_date[0]


def test_a_typed_sentence_goes_out_of_date_with_a_fact_that_the_letter_had_left_out(
    candidate, run, client, finish_tasks
):
    save(client, run, {**opened(client, run), "body": "I am applying."})
    finish_tasks()
    save(client, run, {**opened(client, run), "reason": "My tracking API served 300 depots."})
    finish_tasks()

    edit(candidate, op="hide_fact", fact="tracking")
    assert "has been hidden" in letter_state(run).out_of_date[0]


def test_a_letter_goes_out_of_date_when_its_jobs_own_headline_is_barred(candidate, run_posting, finish_tasks):
    edit(candidate, op="add_lesson", lesson={"kind": "headline", "text": "Elixir developer"})
    run = run_posting()
    request_letter(run)
    finish_tasks()

    edit(candidate, op="set_profile", field="skills.never_claim", value=["Elixir"])
    assert "Elixir must never be claimed" in letter_state(run).out_of_date[0]


def test_saving_a_letter_unchanged_keeps_every_source(run, client, finish_tasks):
    before = letter_state(run).letter
    save(client, run, opened(client, run))
    finish_tasks()

    assert letter_state(run).letter.body == before.body


def test_a_barred_skill_stops_an_edit_and_the_text_is_kept(run, client):
    reply = save(client, run, {**opened(client, run), "reason": "I love writing Rust."})

    assert "Rust must never be claimed" in reply.text
    assert "I love writing Rust.</textarea>" in reply.text
    assert letter_state(run).letter.pending is None


def test_a_second_editor_is_told_before_replacing_the_first(run, client, finish_tasks):
    typed = opened(client, run)
    save(client, run, {**typed, "reason": "First."})
    finish_tasks()

    reply = save(client, run, {**typed, "reason": "Second."})
    assert "changed while you were typing" in reply.text
    save(client, run, reply.context["form"].data)
    finish_tasks()

    assert [each.reason for each in letter_state(run).letter.edits] == ["First.", "Second."]


def test_a_reviewer_cannot_edit(candidate, run, client):
    assert save(client_of(member(candidate, "reviewer")), run, opened(client, run)).status_code == 403


def test_a_models_draft_is_checked_and_prints_only_once_a_person_saves_it(run, client, endpoint, finish_tasks):
    def draft(body):
        facts = json.loads(body["messages"][-1]["content"])["facts"]
        cited = [fact["id"] for fact in facts if "300 depots" in fact["text"]]
        texts = (
            "I built a shipment tracking API in Python and Django for 300 depots.",
            "I proudly delivered a tracking API for 300 depots.",
            "I built a tracking API for 900 depots.",
        )
        sentences = [{"text": text, "fact_ids": cited} for text in texts]
        return {"paragraphs": [{"sentences": [*sentences, {"text": "I am the best.", "fact_ids": ["f99"]}]}]}

    before, path = letter_state(run).letter, reverse("letter-draft", args=[run.id])
    endpoint.answer = lambda body: failure(401)
    client.post(path)
    finish_tasks(allow_errors=True)
    assert (letter_state(run).status, bool(letter_state(run).error)) == ("ready", True)

    endpoint.answer = draft
    endpoint.requests.clear()
    for _ in range(2):
        client.post(path)
        finish_tasks()

    letter, [request] = letter_state(run).letter, endpoint.requests
    assert [each.verdict for each in letter.draft[0]] == ["supported", "check", "refused", "refused"]
    assert letter.body == before.body
    assert not [word for word in ("Noor", "example.com", "Tacoma", "driver app") if word in json.dumps(request)]

    save(client, run, opened(client, run, "draft"))
    finish_tasks()
    state = letter_state(run)
    assert (state.status, [each.vouched_by for each in state.letter.claims]) == ("ready", ["", "ana"])
