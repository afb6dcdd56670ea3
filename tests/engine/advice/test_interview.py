import pytest

from hermes_resume.engine.advice import interview
from hermes_resume.engine.advice.interview import JobAsks, closest_lines, improvements, questions
from hermes_resume.engine.values.asks import Ask
from hermes_resume.language.likeness import SHARED_WORDS, Likeness, likeness_named
from pool.edits import AnswerAsk, HideFact, apply, bind
from tests.builders import fact, inputs, job, note
from tests.conftest import TODAY

WORDS = likeness_named(SHARED_WORDS)
BAKER = inputs(job(fact("Kept the bakery's budget of $80,000.", id="budget"), "Baked 400 loaves a night."))


def ask(quote, answer="open", **fields):
    return Ask(quote=quote, priority="required", answer=answer, **fields)


def jobs(*lists):
    made = (tuple(ask(one) if isinstance(one, str) else one for one in asks) for asks in lists)
    return [JobAsks(str(number), "Manager", "", asks) for number, asks in enumerate(made)]


def asked(given, active, likeness=WORDS):
    return [(one.jobs, {each.ask.quote for each in one.wordings}) for one in questions(given, active, likeness, TODAY)]


def edited(given, *edits):
    return apply(bind(edits, given), given)


def test_wordings_of_one_thing_are_one_question_and_the_commonest_is_first():
    budgets = ["Experience managing budgets", "Has managed a department budget", "Manage a budget"]
    active = jobs(["Cake decorating", budgets[0]], budgets[1:], [budgets[2].upper()])
    assert asked(BAKER, active) == [(3, set(budgets)), (1, {"Cake decorating"})]


def test_what_is_met_personal_or_answered_is_not_asked():
    active = jobs([ask("Baking", "met"), ask("Cheerful", is_personal=True), "Welding", "Budgets"])
    answered = edited(BAKER, AnswerAsk(ask="welding.", has=False), AnswerAsk(ask="Budgets", facts=("budget",)))
    assert asked(answered, active) == []
    assert asked(edited(answered, HideFact(fact="budget")), active) == [(1, {"Budgets"})]


def test_missing_names_are_grouped_by_name_until_shown_or_disowned():
    kafka, terraform = (ask(f"Runs {name} in large plants", "gap", missing=(name,)) for name in ("Kafka", "Terraform"))
    active = jobs([terraform, kafka], [ask("Kafka", "gap", missing=("Kafka",))])
    assert asked(BAKER, active) == [(2, {kafka.quote, "Kafka"}), (1, {terraform.quote})]
    assert asked(inputs(job("Cut Kafka lag by 60%."), skills={"never_claim": ["Terraform"]}), active) == []


def test_only_so_many_asks_are_embedded_and_none_is_lost(monkeypatch):
    monkeypatch.setattr(interview, "MOST_COMPARED", 2)
    counted = Likeness(SHARED_WORDS, WORDS.vector)
    found = asked(BAKER, jobs(["Welding", "Icing", "Driving", "Payroll"], ["Payroll"]), counted)
    assert [count for count, _ in found] == [2, 1, 1, 1]
    assert counted.vector.cache_info().misses == 2


@pytest.mark.parametrize(("kind", "is_offered"), [("context", True), ("private", False), ("cannot_prove", False)])
def test_lines_are_offered_but_never_hidden_or_private_ones(kind, is_offered):
    facts = [fact("Kept the budget.", id="kept"), fact("Overspent the budget.", hidden=True), "Baked loaves."]
    given = inputs(job(*facts, notes=[note("Drafted the flour budget.", kind=kind)]))
    offered, notes = closest_lines(given, ["Budgets"], [], WORDS)
    assert [line.item.id for line in offered] == ["kept"]
    assert bool(notes) == is_offered


def test_a_yes_improves_only_the_jobs_that_asked_and_a_no_improves_none():
    active = jobs(["Budgets", ask("Baking", "met")], ["Welding"])
    assert improvements(BAKER, edited(BAKER, AnswerAsk(ask="Budgets")), active) == [(active[0], 1, 2)]
    assert improvements(BAKER, edited(BAKER, AnswerAsk(ask="Budgets", has=False)), active) == []
