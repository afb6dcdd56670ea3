import pytest

from feedback.reviews.flips import ways_to_flip
from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.values.report import RunOptions
from pool.edits import apply
from pool.schema.inputs import Inputs
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY

OPTIONS = RunOptions(as_of=TODAY)


def inputs_with(profile=(), policy=()):
    sample = builders.sample_inputs().model_dump()
    return Inputs.model_validate({**sample, "profile": sample["profile"] | dict(profile), "policy": dict(policy)})


@pytest.mark.parametrize(
    ("inputs", "label"),
    [
        (inputs_with({"excluded_companies": ["Marrow Logistics"]}), "Stop ruling out Marrow Logistics."),
        (inputs_with({"target_roles": ["Pastry Chef"]}), "Add “Backend Engineer” to the roles wanted."),
        (inputs_with({"years_of_experience": 0}), "Allow jobs that ask for 3 more years than the candidate has."),
        (inputs_with(policy={"screening": {"pass_score": 100}}), "Lower the score that passes to"),
    ],
)
def test_a_skip_is_offered_the_edit_that_lifts_its_rule(inputs, label):
    report = assess(inputs, BACKEND_JOB, OPTIONS)
    smallest = ways_to_flip(inputs, BACKEND_JOB, report)[0]
    assert smallest.label.startswith(label)
    assert len(smallest.edits) == 1
    assert assess(apply(smallest.edits, inputs), BACKEND_JOB, OPTIONS).screening.decision == "pass"


def test_a_skip_with_two_causes_is_offered_both_edits():
    inputs = inputs_with({"excluded_companies": ["Marrow Logistics"], "years_of_experience": 0})
    (way,) = ways_to_flip(inputs, BACKEND_JOB, assess(inputs, BACKEND_JOB, OPTIONS))
    assert [edit.field for edit in way.edits] == ["excluded_companies", "screening.years_tolerance"]


def test_every_way_to_skip_a_pass_does_skip_it():
    inputs = builders.sample_inputs()
    ways = ways_to_flip(inputs, BACKEND_JOB, assess(inputs, BACKEND_JOB, OPTIONS))
    assert ways[0].label == "Rule out jobs at Marrow Logistics."
    assert {assess(apply(way.edits, inputs), BACKEND_JOB, OPTIONS).screening.decision for way in ways} == {"skip"}


@pytest.mark.parametrize(
    ("change", "label"),
    [
        (
            {"title": "Scala Backend Engineer", "job_description": "Requirements:\n- Scala"},
            "The candidate can prove Scala",
        ),
        ({"job_description": "Requirements:\n- Python and Django\n- Fluent German"}, "The candidate speaks German"),
    ],
)
def test_a_skip_for_a_missing_skill_is_offered_that_skill(change, label):
    inputs, posting = inputs_with({"languages": ["English"]}), BACKEND_JOB.model_copy(update=change)
    assert ways_to_flip(inputs, posting, assess(inputs, posting, OPTIONS))[0].label.startswith(label)
