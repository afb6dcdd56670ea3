"""Every employer and person here is fictional."""

import pytest

from hermes_resume.engine.claims import check_claim, check_line, entailment
from hermes_resume.language.numbers import find_numbers
from tests.builders import inputs, job


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("$1.2M, 640K and 3,000", [1_200_000, 640_000, 3000]),
        ("two hundred and ten pianos, a dozen harps and forty-five flutes", [210, 12, 45]),
        ("2.5 million rows in S3", [2_500_000]),
    ],
)
def test_a_number_has_one_value_however_it_is_written(text, values):
    assert [number.value for number in find_numbers(text)] == values


@pytest.mark.parametrize(
    ("fact", "line", "verdict"),
    [
        ("I tuned the two hundred pianos.", "Tuned 200 pianos", "supported"),
        ("Moved billing to Postgres", "Moved billing to PostgreSQL", "supported"),
        ("In charge of 9 people on the dock", "Led a 9-person dock team", "check"),
        ("Introduced contract tests to the CI pipeline", "Introduced the CI pipeline", "check"),
        ("Helped move billing to Postgres", "Moved billing to Postgres", "check"),
        ("Cut waits from 80 days to 20", "Cut waits from 20 days to 80", "check"),
        ("Cut waits from 80 days to 20", "Cut waits by 75%", "check"),
        ("Saved $200 a month", "Saved $2,400 a year", "check"),
        ("Served 1,240 guests", "Served over 1,200 guests", "check"),
        ("Worked in the intensive care unit", "Worked in the ICU", "check"),
        ("Did not run the till", "Ran the till", "check"),
        ("Cut waits from 80 days to 20", "Cut waits by 90%", "refused"),
        ("Wrote reports in Python", "Wrote reports in Python and Elixir", "refused"),
        ("Sold bread to hotels", "Sold bread to hotels, including the Grandview", "refused"),
        ("Drove a forklift", "Certified forklift driver", "refused"),
        ("Ran the till", "Ran the till " * 100, "refused"),
    ],
)
def test_rules_pass_the_same_words_and_refuse_only_what_is_invented(fact, line, verdict):
    assert check_claim(line, [fact]).verdict == verdict


def test_a_line_to_check_names_what_it_adds_and_drops():
    faults = check_claim("Led the move", ["Helped with the move"]).faults
    assert [(fault.kind, fault.words) for fault in faults] == [("added", "Led"), ("dropped", "Helped with")]


def test_a_line_may_name_its_role_and_never_a_barred_skill():
    terms = [{"name": "Glazing", "aliases": ["slip work"]}]
    pool = inputs(job("Fired kilns and did slip work"), policy={"terms": terms}, skills={"never_claim": ["Glazing"]})
    facts = list(pool.placed_facts())
    assert check_line("Fired kilns at Larkspur Freight", facts, pool).verdict == "check"
    assert [fault.kind for fault in check_line("Fired kilns and did slip work", facts, pool).faults] == ["never_claim"]


@pytest.mark.parametrize(("score", "is_cleared"), [(0.995, True), (0.98, False)])
def test_the_entailment_model_gets_whole_sentences_and_must_be_sure(monkeypatch, score, is_cleared):
    asked = []

    def classifier(pair, top_k):
        asked.append(pair)
        return [{"label": "entailment", "score": score}, {"label": "neutral", "score": 1 - score}]

    monkeypatch.setattr(entailment, "_classifier", lambda: classifier)
    assert entailment.entails(["Mended 40 fences", "Waste fell."], "Repaired 40 fences") == is_cleared
    assert asked == [{"text": "I mended 40 fences. Waste fell.", "text_pair": "I repaired 40 fences."}]
