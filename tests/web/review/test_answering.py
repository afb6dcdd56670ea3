import pytest

from feedback.models import Proposal
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.matching import Reason
from hermes_resume.engine.values.resume import Citation
from hermes_resume.runs.models import Run
from pool.edits import HideFact
from pool.ids import answer_id
from pool.revisions import apply_edits, current_revision
from tests.conftest import BACKEND_JOB

HTMX = {"HX-Request": "true"}
COACHING = "Experience coaching junior colleagues"
JOB = BACKEND_JOB.model_copy(update={"job_description": f"{BACKEND_JOB.job_description}- {COACHING}\n"})


@pytest.fixture
def run(run_posting):
    return run_posting(JOB)


def answer(client, run, slug, ask=COACHING, **typed):
    return client.post(f"/runs/{run.id}/on/ask/{slug}?id={answer_id(ask)}", typed, headers=HTMX)


def answers(candidate):
    return [(given.ask, given.has, given.facts) for given in current_revision(candidate).inputs.answers]


def stored_with(run, **parts):
    Run.objects.filter(pk=run.pk).update(report_json=run.report.model_copy(update=parts).model_dump_json())


def marks(client, run_id):
    return {item.ask.quote: item.words for item in client.get(f"/runs/{run_id}").context["asks"]}


def test_an_operators_answer_is_applied_and_the_resume_remade(candidate, operator, run, finish_runs):
    reply = answer(operator, run, "shows", other="mentoring")
    finish_runs()
    again = Run.objects.exclude(pk=run.pk).get()
    assert reply["HX-Redirect"] == f"/runs/{again.id}"
    assert answers(candidate) == [(COACHING, True, ("mentoring",))]
    assert marks(operator, again.id)[COACHING] == "Shown"


def test_a_reviewers_answer_waits(candidate, reviewer, run):
    assert "for an operator to approve" in answer(reviewer, run, "no").text
    assert (answers(candidate), Proposal.objects.get().status, Run.objects.count()) == ([], "pending", 1)


def test_an_answer_can_be_changed_and_taken_back(candidate, operator, run):
    answer(operator, run, "shows", other="mentoring")
    answer(operator, run, "no")
    assert answers(candidate) == [(COACHING, False, ())]
    answer(operator, run, "take-back")
    assert answers(candidate) == []


def test_a_line_that_cannot_print_is_no_answer(candidate, operator, run):
    apply_edits(candidate, [HideFact(fact="mentoring")], author="oli", reason="Private")
    assert answer(operator, run, "shows", other="mentoring").status_code == 422
    assert "Choose the line" in answer(operator, run, "shows").text
    assert answers(candidate) == []


def test_a_new_line_answers_the_ask(candidate, operator, run):
    text = "Ran a weekly study group for six apprentices."
    answer(operator, run, "add-fact", role="larkspur-role", text=text)
    ((_, _, (fact,)),) = answers(candidate)
    assert current_revision(candidate).inputs.find_fact(fact).fact.text == text


@pytest.mark.parametrize(("choice", "added"), [("mentoring", 0), ("both", 1)])
def test_a_near_duplicate_is_offered_the_existing_line(candidate, operator, run, choice, added):
    before = run.revision.inputs
    typed = {"role": "larkspur-role", "text": f"{before.find_fact('mentoring').fact.text[:-1]} there."}
    assert "You have a line much like this" in answer(operator, run, "add-fact", **typed).text
    answer(operator, run, "add-fact", twin=choice, **typed)
    after = current_revision(candidate).inputs
    assert len(list(after.placed_facts())) == len(list(before.placed_facts())) + added
    assert (after.answers[0].facts == ("mentoring",)) == (not added)


def test_a_personal_ask_takes_a_plain_yes_or_no(candidate, operator, run):
    nights = "Willing to work nights"
    stored_with(run, asks=(Ask(quote=nights, priority="required", answer="open", is_personal=True),))
    forms = operator.get(f"/runs/{run.id}/on/ask?id={answer_id(nights)}", headers=HTMX).context["forms"]
    assert [form.button for form in forms] == ["Yes, that's me", "No"]
    answer(operator, run, "yes", ask=nights)
    assert answers(candidate) == [(nights, True, ())]


def test_what_is_held_can_count_with_no_line(candidate, operator, run):
    held = Ask(quote="Forklift licence", priority="required", answer="open", held=("Forklift Instructor",))
    stored_with(run, asks=(held, Ask(quote="CPA", priority="required", answer="gap", missing=("CPA",))))
    assert operator.get(f"/runs/{run.id}").text.count("Yes, what I have counts") == 1
    assert answer(operator, run, "yes", ask="CPA").status_code == 404
    answer(operator, run, "yes", ask=held.quote)
    assert answers(candidate) == [(held.quote, True, ())]


def test_each_answer_has_its_plain_words(reviewer, run):
    unprinted = {"evidence": (Citation(id="elsewhere", text="Kept bees."),), "proofs": 1}
    asks = [Ask(quote=word, priority="required", answer=word) for word in ("gap", "open", "likely", "met")]
    stored_with(run, asks=(*asks, Ask(quote="bees", priority="preferred", answer="met", **unprinted)))
    assert list(marks(reviewer, run.id).values()) == [
        "Missing",
        "You tell us",
        "Probably",
        "Shown",
        "Met, but left out",
    ]


def test_a_run_stored_without_asks_calls_nothing_missing(reviewer, run):
    stored_with(run, asks=())
    assert marks(reviewer, run.id).items() >= {"Strong PostgreSQL skills": "Shown", "Kubernetes": "You tell us"}.items()
    assert reviewer.get(f"/runs/{run.id}/on/ask?id={answer_id('Kubernetes')}").status_code == 200


def test_the_page_gives_a_passed_jobs_notices_and_says_how_lines_were_matched(reviewer, run):
    notice = Reason(rule="level", detail="This job is far below your level.")
    stored_with(
        run,
        screening=run.report.screening.model_copy(update={"reasons": (notice,)}),
        options=run.report.options.model_copy(update={"likeness": "shared words"}),
    )
    page = reviewer.get(f"/runs/{run.id}").text
    assert page.count(notice.detail) == 1
    assert "shared words alone" in page


def test_the_set_up_lists_answers_and_an_operator_removes_one(candidate, operator, reviewer, run):
    answer(operator, run, "shows", other="mentoring")
    page, removal = "/c/noor/setup/evidence", {"base": 2, "key": f"answer.{answer_id(COACHING)}", "do": "remove"}
    assert COACHING in reviewer.get(page).text
    assert reviewer.post(page, removal).status_code == 403
    assert "Saved" in operator.post(page, removal, follow=True).text
    assert answers(candidate) == []
