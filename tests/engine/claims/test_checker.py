from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hermes_resume
from hermes_resume.engine.claims import check_claim, check_line
from hermes_resume.engine.write.resume_form import resume_form
from pool.folder import read_candidate
from pool.schema.policy import Term
from tests.builders import inputs, job, note


def examples():
    files = sorted(Path(__file__).parent.glob("examples*.txt"))
    blocks = [block for file in files for block in file.read_text(encoding="utf-8").strip().split("\n\n")[1:]]
    return [(facts, line) for facts, *lines in map(str.splitlines, blocks) for line in lines]


def kinds(faults):
    return {fault.kind for fault in faults}


@pytest.mark.parametrize(("facts", "line"), [each for each in examples() if each[1].startswith("+")])
def test_an_honest_rewording_is_supported(facts, line):
    assert check_claim(line.removeprefix("+ "), [facts]) == ()


@pytest.mark.parametrize(("facts", "line"), [each for each in examples() if not each[1].startswith("+")])
def test_a_false_line_is_refused_with_the_words_at_fault(facts, line):
    kind, words, claim = line.split(" | ")
    assert any(fault.kind == kind and words in fault.words for fault in check_claim(claim, [facts]))


def check_in_pool(line, *facts, notes=(), **fields):
    pool = inputs(job(*facts, notes=notes), **fields)
    return check_line(line, list(pool.placed_facts()), pool)


def test_every_demo_fact_in_resume_form_passes_against_itself_and_not_with_an_addition():
    demo = read_candidate(Path(hermes_resume.__file__).with_name("demo") / "candidate").inputs
    facts = list(demo.placed_facts())
    assert facts
    for placed in facts:
        line = resume_form(placed.fact.text)
        assert check_claim(line, [placed.fact.text]) == ()
        assert kinds(check_line(line, [placed], demo)) <= {"never_claim"}
        assert "added" in kinds(check_line(f"{line} in Fortran", [placed], demo))


def test_a_saving_stays_with_its_employer():
    pool = inputs(job("I cut hosting costs 40%."), job("I rebuilt the billing service.", company="Tern Bank"))
    facts = list(pool.placed_facts())
    assert "role" in kinds(check_line("Rebuilt the billing service, cutting hosting costs 40%", facts, pool))
    assert check_line("Software Engineer who rebuilt the billing service and cut hosting costs 40%", facts, pool) == ()


def test_never_claim_is_refused_by_any_spelling_even_in_the_candidates_own_words():
    skills = {"never_claim": ["PostgreSQL"]}
    assert kinds(check_in_pool("Ran Postgres", "Ran Postgres", skills=skills)) == {"never_claim"}


def test_the_candidates_own_aliases_count():
    terms = [Term(name="Quillon", aliases=("Ledgerbox",))]
    assert check_in_pool("Installed Quillon", "I installed Ledgerbox.")
    assert check_in_pool("Installed Quillon", "I installed Ledgerbox.", policy={"terms": terms}) == ()


def test_notes_refuse_more_and_never_allow():
    fact, limit = "I ran the night desk.", note("I never managed the desk.", kind="ownership")
    assert check_in_pool("Managed the night desk", fact) == ()
    assert kinds(check_in_pool("Managed the night desk", fact, notes=[limit])) == {"note"}
    assert check_in_pool("Ran the night desk in Oslo", fact, notes=[note("The desk was in Oslo.")])


@pytest.mark.parametrize(("claim", "facts"), [("", ["Ran it"]), ("Ran it", []), ("Ran " * 300, ["I ran."])])
def test_an_empty_or_overlong_claim_and_one_with_no_evidence_are_refused(claim, facts):
    assert check_claim(claim, facts)


WORDS = "I we and , . ( by from to of a 0 5 5% $2M half one built cut fell was not with team API that daily over İ ſix"
SALAD = st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(SALAD, SALAD)
def test_any_text_gets_a_verdict_and_an_unknown_word_is_always_refused(claim, facts):
    assert "added" in kinds(check_claim(f"{claim} zeppelins", [facts, claim]))
