import pypdfium2
import pytest

from hermes_resume.engine.letter.checking import checked, make_letter
from hermes_resume.engine.letter.voice import in_first_person
from hermes_resume.engine.letter.writing import write_letter
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.report import RunOptions
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY

INPUTS = builders.sample_inputs()


def ready(inputs=INPUTS, posting=BACKEND_JOB):
    return preview(inputs, posting, RunOptions(as_of=TODAY, force=True)).model_copy(update={"status": "ready"})


def failed(letter):
    return {result.check for result in letter.gate if not result.passed}


def text_of(pdf):
    return " ".join(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range().split())


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        ("Built an API", "I built an API."),
        ("Triage 30 calls a shift", "I triage 30 calls a shift."),
        ("I also wrote a class.", "I wrote a class."),
        ("We cut waste by half.", "We cut waste by half."),
        ("Promoted to shift lead in 2022", "I was promoted to shift lead in 2022."),
        ("Rewired 12 panels; passed every inspection", "I rewired 12 panels, and passed every inspection."),
        ("Lead engineer on the billing team", None),
        ("Registered nurse on a 30-bed ward", None),
        ("Mentored by the chief pharmacist", None),
        ("Payroll for 200 staff", None),
        ("It runs nightly.", None),
    ],
)
def test_a_fact_becomes_a_sentence_or_is_left_out(fact, sentence):
    assert in_first_person(fact, continues=False) == sentence


def test_it_names_the_job_and_answers_the_posting_with_cited_facts():
    letter, pdf = make_letter(INPUTS, BACKEND_JOB, ready())
    text = text_of(pdf)

    assert (letter.status, failed(letter)) == ("ready", set())
    assert "the position of Backend Engineer at Marrow Logistics." in text
    assert "Your posting mentions Python, Django and PostgreSQL. As Backend Engineer at Larkspur Freight, I " in text
    assert {"tracking", "queries", "invoices"} <= {sentence.facts[0].id for sentence in letter.claims}
    assert "Kubernetes" not in text
    assert "DRAFT" not in text


def test_approved_wording_is_used():
    fact = builders.fact("Built a tracking API in Python for 300 depots.", wording="Built a tracking API in Python")
    inputs = builders.inputs(builders.job(fact))

    assert [s.claim for s in write_letter(inputs, BACKEND_JOB, ready(inputs)).claims] == [
        "I built a tracking API in Python."
    ]


def test_a_title_that_names_a_forbidden_skill_is_no_claim():
    inputs = builders.inputs(builders.job("Built a tracking API in Python."), skills={"never_claim": ["Kubernetes"]})
    posting = BACKEND_JOB.model_copy(update={"title": "Kubernetes Engineer"})

    assert make_letter(inputs, posting, ready(inputs, posting))[0].status == "ready"


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ({"claim": "I led a team of 40 engineers."}, "claims"),
        ({"claim": "I built a shipment tracking API in Rust."}, "never_claim"),
        ({"facts": ()}, "citations"),
        ({"frame": "More words. " * 700}, "page_count"),
        ({"frame": "\U0010fffd"}, "glyphs"),
    ],
)
def test_the_gate_holds_a_letter_and_marks_it(change, check):
    skills = INPUTS.profile.skills.model_copy(update={"never_claim": ("Rust",)})
    inputs = INPUTS.model_copy(update={"profile": INPUTS.profile.model_copy(update={"skills": skills})})
    letter = write_letter(inputs, BACKEND_JOB, ready())
    spoiled = letter.model_copy(update={"body": ((letter.claims[0].model_copy(update=change),),)})

    held, pdf = checked(spoiled, inputs, ready())

    assert held.status == "held"
    assert check in failed(held)
    assert "DRAFT" in text_of(pdf)


def test_a_letter_with_nothing_to_tell_is_held():
    inputs = builders.inputs(builders.job("Payroll for 200 staff"))

    assert failed(make_letter(inputs, BACKEND_JOB, ready(inputs))[0]) == {"citations"}
