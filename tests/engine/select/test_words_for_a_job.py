import pytest

from feedback.reviews.teaching import this_job
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.report import RunOptions
from pool.edits import AddLesson, CorrectFact, SetItem, apply, bind
from pool.schema.policy import Lesson
from tests.builders import sample_inputs
from tests.conftest import BACKEND_JOB, TODAY

OTHER_JOB = BACKEND_JOB.model_copy(update={"company_name": "Tern Freight"})
HERE = this_job(BACKEND_JOB)


@pytest.fixture
def inputs():
    return sample_inputs()


def taught(inputs, *lessons):
    edits = [AddLesson.model_validate({"lesson": lesson}) for lesson in lessons]
    assert {edit.kind() for edit in edits} == {"repair"}
    return apply(bind(edits, inputs), inputs)


def report(inputs, posting=BACKEND_JOB):
    return preview(inputs, posting, RunOptions(as_of=TODAY))


def test_a_wording_for_one_job_changes_that_job_alone(inputs):
    here, there = report(inputs), report(inputs, OTHER_JOB)
    after = taught(inputs, {"kind": "wording", "fact": here.lines[0].id, "text": "Ran the service", "when": HERE})
    assert report(after).lines[0].text == "Ran the service"
    assert report(after, OTHER_JOB).resume == there.resume


@pytest.mark.parametrize("kind", ["summary", "headline"])
def test_the_narrowest_lesson_wins_and_then_the_latest(inputs, kind):
    like = {"roles": [BACKEND_JOB.title]}
    said = [("Here", HERE), ("Earlier", like), ("Later", like), ("Anywhere", {})]
    after = taught(inputs, *({"kind": kind, "text": text, "when": when} for text, when in said))
    resumes = (report(after, job).resume for job in (BACKEND_JOB, OTHER_JOB))
    assert [getattr(one if kind == "summary" else one.header, kind) for one in resumes] == ["Here", "Later"]


def test_words_lapse_when_their_fact_is_corrected(inputs):
    fact = report(inputs).lines[0].facts[0]
    wording = {"kind": "wording", "fact": fact.id, "text": "Ran the service"}
    after = taught(inputs, wording, {"kind": "summary", "facts": [fact.id], "text": "Ran the service"})
    corrected = apply(bind([CorrectFact(fact=fact.id, text=f"{fact.text} Twice.")], after), after)
    assert "Ran the service" not in report(corrected).resume.model_dump_json()


def test_a_headline_lapses_when_the_title_in_it_is_corrected(inputs):
    role = inputs.entries[0].roles[0]
    after = taught(inputs, {"kind": "headline", "text": f"{role.title} | Freight", "when": HERE})
    assert report(after).resume.header.headline == f"{role.title} | Freight"
    corrected = apply(bind([SetItem(type="role", id=role.id, field="title", value="Trainee")], after), after)
    assert report(corrected).resume.header.headline == inputs.profile.headline


def test_lines_print_in_the_order_that_was_asked_for(inputs):
    backwards = [line.id for line in reversed(report(inputs).resume.entries[0].roles[0].lines)]
    assert len(backwards) > 1
    after = taught(inputs, {"kind": "order", "facts": backwards, "when": HERE})
    assert [line.id for line in report(after).resume.entries[0].roles[0].lines] == backwards


def test_a_lesson_is_written_without_the_fields_that_it_does_not_use():
    written = Lesson(id="l", kind="instruction", text="Be brief").model_dump()
    assert set(written) == {"id", "kind", "fact", "text", "when", "retired"}
    assert set(written["when"]) == {"roles", "skills"}
