from datetime import date

import pypdfium2
import pytest

from hermes_resume.engine.letter.checking import checked, make_letter
from hermes_resume.engine.letter.editing import as_text
from hermes_resume.engine.letter.voice import in_first_person
from hermes_resume.engine.letter.writing import write_letter
from hermes_resume.engine.pipeline import preview
from hermes_resume.engine.values.asks import Ask
from hermes_resume.engine.values.report import RunOptions
from hermes_resume.engine.values.resume import Citation
from tests import builders
from tests.conftest import BACKEND_JOB, TODAY

INPUTS = builders.sample_inputs()


def ready(inputs=INPUTS, posting=BACKEND_JOB):
    return preview(inputs, posting, RunOptions(as_of=TODAY, force=True)).model_copy(update={"status": "ready"})


def failed(letter):
    return {result.check for result in letter.gate if not result.passed}


def text_of(pdf):
    return " ".join(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range().split())


def letter_for(inputs, *asks, title="Backend Engineer"):
    posting = BACKEND_JOB.model_copy(update={"title": title})
    report = ready(inputs, posting)
    return write_letter(inputs, posting, report.model_copy(update={"asks": asks}) if asks else report, TODAY)


def ask(quote, *facts, answer="met", **fields):
    evidence = [Citation(id=fact.id, text=fact.text) for fact in facts]
    fields = {"priority": "required", "evidence": evidence, "proofs": len(facts), **fields}
    return Ask(quote=quote, answer=answer, **fields)


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        ("Built an API", "I built an API."),
        ("I also wrote a class.", "I wrote a class."),
        ("We cut waste by half.", "We cut waste by half."),
        ("Promoted to shift lead in 2022", "I was promoted to shift lead in 2022."),
        ("Rewired 12 panels; passed every inspection", "I rewired 12 panels; I passed every inspection."),
        ("Triage 30 calls a shift", "my job was to triage 30 calls a shift."),
        ("Responsible for 17 cleaners", "I was responsible for 17 cleaners."),
        ("In charge of the night bakery", "I was in charge of the night bakery."),
        ("Lead engineer on the billing team", "I was a lead engineer on the billing team."),
        ("Mentored by the chief pharmacist", "I was mentored by the chief pharmacist."),
        ("Payroll for 200 staff", "my work included payroll for 200 staff."),
        ("Salesforce reports for 3 regions", "my work included Salesforce reports for 3 regions."),
        ("Cloud-hosted booking tool for 9 clinics", "my work included a cloud-hosted booking tool for 9 clinics."),
        ("Trained staff on the till", "I trained staff on the till."),
        ("Registered nurse on a ward", None),
        ("Cross-trained 12 clerks", "I cross-trained 12 clerks."),
        (
            "Stock checks and returns, got losses to 1%",
            "my work included stock checks and returns, and I got losses to 1%.",
        ),
        ("Weekly fire drills. 3 years no incident", "my work included weekly fire drills (3 years no incident)."),
        ("Safety drills, accident reports", "my work included safety drills and accident reports."),
        (
            "Moved the racks, picks per hour rose from 90 to 120",
            "I moved the racks; picks per hour rose from 90 to 120.",
        ),
        ("Built 3 reports, dashboards used by 40 teams", "I built 3 reports, dashboards used by 40 teams."),
        ("Chess Club coach (finalists twice)", "I was a Chess Club coach (finalists twice)."),
        ("The night team rebuilt the oven", None),
        ("It runs nightly.", None),
    ],
)
def test_a_fact_of_a_past_role_becomes_a_supported_sentence_or_is_left_out(fact, sentence):
    spoken = in_first_person(fact, ongoing=False)

    assert (spoken and f"{spoken.lead_in} {spoken.claim}".strip()) == sentence
    assert len(letter_for(builders.inputs(builders.job(fact, end=2023))).claims) == bool(sentence)


def test_it_names_the_job_and_answers_the_posting_with_cited_facts():
    letter, pdf = make_letter(INPUTS, BACKEND_JOB, ready(), date(2031, 3, 9))
    text = text_of(pdf)

    assert (letter.status, failed(letter), letter.date) == ("ready", set(), "March 9, 2031")
    assert "Backend Engineer at Marrow Logistics. Since 2021 I have been Backend Engineer at Larkspur Freight." in text
    assert {"tracking", "queries"} <= {sentence.facts[0].id for sentence in letter.claims}
    assert "Kubernetes" not in text
    assert "DRAFT" not in text


def test_it_answers_the_three_strongest_asks_and_names_the_licence_asked_for():
    wounds, rota, audits, students = facts = [
        builders.fact(text)
        for text in ("Dressed wounds for 20 patients", "Planned the rota", "Ran 4 hygiene audits", "Taught students")
    ]
    licences = [{"name": "State Nursing Licence"}, {"name": "Boating Permit"}]
    inputs = builders.inputs(builders.job(*facts, title="Ward Nurse", company="Elm Clinic"), certifications=licences)

    letter = letter_for(
        inputs,
        ask("Teaching students", students, priority="preferred"),
        ask("Experience dressing wounds", wounds),
        ask("Has planned a rota", rota),
        ask("Knowledge of hygiene audits", audits, answer="likely"),
        ask("Fundraising experience", students, answer="likely"),
        ask("Theatre experience", wounds, answer="open"),
        ask("A nursing licence", held=["State Nursing Licence"]),
        title="Charge Nurse",
    )

    assert as_text(letter.body[:4]).split("\n\n") == [
        "I am applying for the position of Charge Nurse at Marrow Logistics. Since 2021 I have been Ward Nurse at "
        "Elm Clinic. My credentials include State Nursing Licence.",
        "You ask for experience dressing wounds. At Elm Clinic, I dressed wounds for 20 patients.",
        "The posting also lists “Has planned a rota”. In the same role, I planned the rota.",
        "The role also calls for knowledge of hygiene audits. In the same role, I ran 4 hygiene audits.",
    ]


def test_a_graduate_opens_with_the_degree_and_each_job_gets_its_own_evidence():
    model, posts = builders.fact("Built a budget model for 6 teams"), builders.fact("Wrote 30 newsletter posts")
    inputs = builders.inputs(
        builders.job("Served 200 guests a day", title="Waiter", company="Fig Cafe", start=TODAY.year - 1),
        builders.job(model, posts, title="Intern", company="Oak Bank", start=TODAY.year - 1, end=TODAY.year - 1),
        education=[{"school": "Alder Bay College", "degree": "BA Economics", "dates": f"Jan {TODAY.year}"}],
    )

    analyst = as_text(letter_for(inputs, ask("Budget modelling", model), title="Analyst").body)
    writer = as_text(letter_for(inputs, ask("Newsletter writing", posts), title="Copywriter").body)

    assert "my BA Economics at Alder Bay College." in analyst.split("\n\n")[0]
    assert "budget model for" in analyst.split("\n\n")[1]
    assert "newsletter posts" in writer.split("\n\n")[1]
    assert "Fig Cafe" not in analyst + writer


def test_each_ask_keeps_its_only_evidence_and_a_brand_stands_for_its_product():
    drills, crew, rollout, other = facts = [
        builders.fact(text)
        for text in ("Ran 12 fire drills", "Led 30 packers", "Trained staff on Tessel", "Sold Tessel Phones")
    ]
    inputs = builders.inputs(builders.job(*facts, title="Depot Supervisor", company="Elm Foods, North Division"))

    letter = letter_for(
        inputs,
        ask("Years as a depot supervisor", crew, drills, held=["5 years as Depot Supervisor"]),
        ask("Knowledge of safety law", drills, answer="likely", held=["Safety Card"]),
        ask("Prior CRM rollout", other, rollout, answer="likely", proofs=0, held=["Tessel CRM"]),
        title="Depot Supervisor",
    )

    first, second, third = as_text(letter.body[1:4]).split("\n\n")
    assert first.endswith("At Elm Foods, I led 30 packers.")
    assert second.endswith("knowledge of safety law. In the same role, I ran 12 fire drills.")
    assert third.endswith("“Prior CRM rollout”. In the same role, I trained staff on Tessel.")


def test_approved_wording_is_used():
    fact = builders.fact("Built a tracking API in Python for 300 depots.", wording="Built a tracking API in Python")
    inputs = builders.inputs(builders.job(fact))

    assert [s.claim for s in letter_for(inputs).claims] == ["I built a tracking API in Python."]


def test_words_for_this_job_are_used_too():
    wording = {"id": "mine", "kind": "wording", "fact": "api", "text": "Wrote the depots' tracker in Python"}
    inputs = builders.inputs(builders.job(builders.fact("Built an API.", id="api")), policy={"lessons": [wording]})

    letter, _ = make_letter(inputs, BACKEND_JOB, ready(inputs))
    assert (letter.status, letter.claims[0].claim) == ("ready", "I wrote the depots' tracker in Python.")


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
    letter = write_letter(inputs, BACKEND_JOB, ready(), TODAY)
    spoiled = letter.model_copy(update={"body": ((letter.claims[0].model_copy(update=change),),)})

    held, pdf = checked(spoiled, inputs, ready())

    assert held.status == "held"
    assert check in failed(held)
    assert "DRAFT" in text_of(pdf)


def test_a_letter_with_nothing_to_tell_is_held():
    inputs = builders.inputs(builders.job("The night team rebuilt the oven"))

    assert failed(make_letter(inputs, BACKEND_JOB, ready(inputs))[0]) == {"citations"}
