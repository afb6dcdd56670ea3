import pytest

from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.posting import Posting
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.runs.finishing import finish
from hermes_resume.web.setup import health
from pool.revisions import create_candidate, current_revision
from tests.builders import fact, inputs, job, note
from tests.conftest import TODAY
from tests.people import client_of, member

PAGE = "/c/ada/setup/health/interview"
BUDGETS = ["Managing a budget", "Has managed <i>budgets</i>"]


@pytest.fixture
def ada(db):
    notes = [note("Managed the flour budget.", id="flour", kind="context")]
    given = inputs(job(fact("Kept a budget of $80,000.", id="kept"), notes=notes))
    ada = create_candidate("ada", given, author="ada")
    for title, quotes in {"Head Baker": [BUDGETS[0], "Welding"], "Shop Manager": BUDGETS[1:]}.items():
        posting = Posting(title=title, job_description=f"{title} wanted.")
        run = submit_posting(ada, posting, today=TODAY)
        asks = tuple(Ask(quote=quote, priority="required", answer="open") for quote in quotes)
        finish(run, assess(given, posting, run.options).model_copy(update={"asks": asks, "status": "held"}))
    return ada


@pytest.fixture
def operator(ada):
    return client_of(member(ada))


def answer(client, **fields):
    return client.post(PAGE, {"shown": BUDGETS, "asks": BUDGETS, "has": "yes", **fields}, follow=True)


def answers(candidate):
    return {each.ask: (each.has, each.facts) for each in current_revision(candidate).inputs.answers}


def test_one_answer_settles_each_wording_and_names_the_jobs_that_it_helped(ada, operator):
    assert "2 of your jobs ask for" in operator.get("/c/ada/setup/health").text
    first = operator.get(PAGE)
    assert set(first.context["shown"]) == set(BUDGETS)
    assert "<i>" not in first.text

    after = answer(operator, facts=["kept"])

    assert answers(ada) == dict.fromkeys(BUDGETS, (True, ("kept",)))
    assert "Head Baker</a>: 1 of 2 qualifications met, up from 0" in after.text
    assert "Rerun affected jobs" in after.text
    assert after.context["shown"] == ["Welding"]


def test_a_no_holds_only_for_the_ticked_wordings(ada, operator):
    answer(operator, has="no", asks=BUDGETS[:1])
    assert answers(ada) == {BUDGETS[0]: (False, ())}


def test_a_note_starts_a_line_which_is_asked_once_for_its_size_and_result(ada, operator):
    written = operator.get(f"{PAGE}?note=flour").context["form"].initial
    fields = {"text": written["text"], "role": written["role"]}
    prompt = answer(operator, **fields)
    assert "how big it was" in prompt.text
    assert 'name="prompted"' in prompt.text
    assert not answers(ada)

    answer(operator, **fields, prompted="on")

    now = current_revision(ada).inputs
    new = now.find_fact(now.answers[0].facts[0]).fact
    assert new.text == "Managed the flour budget."
    assert now.is_confirmed(new.text)


@pytest.mark.parametrize(
    "fields", [{}, {"facts": ["gone"]}, {"asks": []}, {"text": "Cut costs by 9%."}, {"has": "no", "text": "Cut costs."}]
)
def test_an_unclear_answer_saves_nothing_and_keeps_what_was_typed(ada, operator, fields):
    reply = answer(operator, **fields)
    assert reply.status_code == 422
    assert fields.get("text", BUDGETS[0]) in reply.text
    assert current_revision(ada).number == 1


def test_skipping_moves_on_and_archived_jobs_ask_nothing(ada, operator):
    assert operator.get(f"{PAGE}?skipped=1").context["shown"] == ["Welding"]
    assert "Go back to those you skipped" in operator.get(f"{PAGE}?skipped=2").text
    ada.postings.update(shelf="archived")
    assert "No more questions" in operator.get(f"{PAGE}?skipped=x&saved=99").text


def test_only_so_many_jobs_are_read(ada, monkeypatch):
    assert len(health.active_jobs(ada)) == 2
    monkeypatch.setattr(health, "MOST_JOBS_ASKED_ABOUT", 1)
    assert len(health.active_jobs(ada)) == 1
