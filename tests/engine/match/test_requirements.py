from datetime import date

import pytest

from hermes_resume.engine.match import match_requirements
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting
from tests.builders import fact, inputs, job, note

TODAY = date(2026, 6, 1)


def match(line, candidate):
    posting = Posting(job_description=f"Requirements\n- {line}")
    return match_requirements(posting, read_posting(posting), candidate, TODAY)


def standing(line, *entries, **profile):
    (requirement,) = match(line, inputs(*entries, **profile))
    return requirement.standing


def worked(*facts, **fields):
    return job(*facts, title="Associate", **fields)


@pytest.mark.parametrize(
    ("held", "asked", "expected"),
    [
        ("Postgres", "PostgreSQL", "provable"),
        ("PostgreSQL", "SQL", "provable"),
        ("PostgreSQL", "A relational database such as MySQL", "provable"),
        ("Go", "Java or Golang", "provable"),
        ("Zorblat", "Experience with Zorblat", "provable"),
        ("SQL", "PostgreSQL", "gap"),
        ("PostgreSQL", "MySQL", "gap"),
        ("JavaScript", "Java", "gap"),
        ("Java", "JavaScript", "gap"),
        ("C++", "Fluent in C", "gap"),
        ("Python", "Experience with Zorblat", "gap"),
    ],
)
def test_a_listed_skill_and_a_fact_prove_the_same(held, asked, expected):
    assert standing(asked, skills={"provable": {"Tools": [held]}}) == expected
    assert standing(asked, worked(f"Built the stock count with {held}.")) == expected


@pytest.mark.parametrize(
    "evidence",
    [
        "Queued the orders without Kafka.",
        "Chose a plain table instead of Kafka.",
        "I never used Flink or Kafka there.",
        fact("Ran Kafka.", hidden=True),
    ],
)
def test_a_denial_or_a_hidden_fact_proves_nothing(evidence):
    assert standing("Kafka", worked(evidence)) == "gap"


@pytest.mark.parametrize("asked", ["Machine learning", "Deep learning", "Artificial intelligence"])
def test_never_claim_beats_any_fact(asked):
    evidence = worked("Served a PyTorch model for the machine learning group.")
    assert standing(asked, evidence, skills={"never_claim": ["ML"]}) == "gap"


@pytest.mark.parametrize(
    ("disclaimed", "asked", "expected"),
    [
        ("Scala", "Scala", "gap"),
        ("any Scala development", "Scala", "gap"),
        ("Java/Scala (only read it)", "Scala", "gap"),
        ("CI/CD, hiring", "CI/CD", "gap"),
        ("labor and delivery", "Obstetrics", "gap"),
        ("tuning a Scala compiler", "Scala", "provable"),
        ("Scala", "CI/CD", "provable"),
    ],
)
def test_a_cannot_prove_note_stops_its_roles_facts(disclaimed, asked, expected):
    notes = [note(f"Cannot prove: {disclaimed}", kind="cannot_prove")]
    evidence = worked("Moved a Scala service for labor and delivery wards onto CI/CD.", notes=notes)
    assert standing(asked, evidence) == expected


def test_a_note_leaves_other_roles_alone():
    disclaimed = worked("Read Scala logs.", notes=[note("Scala", kind="cannot_prove")])
    (scala,) = match("Scala", inputs(disclaimed, worked(fact("Wrote Scala.", id="wrote"), company="Fernhill")))
    assert scala.facts == ("wrote",)


def test_a_framed_skill_counts_only_in_the_fact_that_frames_it():
    facts = (fact("Maintained an inherited Java service.", id="framing"), fact("Spoke about Java.", id="other"))
    (java,) = match(
        "Java", inputs(worked(*facts), skills={"with_framing": {"Java": "Maintained one inherited service."}})
    )
    assert (java.standing, java.facts) == ("framed", ("framing",))


def test_what_a_framed_skill_implies_is_framed_too():
    skills = {"with_framing": {"Kubernetes": "Deployed onto a cluster that others ran."}}
    assert standing("Container orchestration", worked("Shipped to EKS."), skills=skills) == "framed"


@pytest.mark.parametrize(
    ("held", "asked", "expected"),
    [
        ({"name": "Registered Nurse (Ohio)"}, "Active RN license", "provable"),
        ({"name": "RN", "expires": TODAY}, "Active RN license", "provable"),
        ({"name": "RN", "expires": date(2026, 5, 31)}, "Active RN license", "gap"),
        ({"name": "LPN"}, "Active RN license", "gap"),
        ({"name": "Basic Life Support"}, "Current CPR", "provable"),
        ({"name": "CCRN (in progress)"}, "CCRN", "gap"),
        ({"name": "Class A CDL"}, "Valid CDL", "provable"),
        ({"name": "Certified in Rope Access, level 2"}, "Valid Rope Access certification", "provable"),
    ],
)
def test_a_credential_must_be_held_today(held, asked, expected):
    assert standing(asked, certifications=[held]) == expected


def test_knowing_a_tool_is_not_being_certified_in_it():
    asked = "Salesforce certification"
    assert standing(asked, skills={"provable": {"Tools": ["Salesforce"]}}) == "gap"
    assert standing(asked, certifications=[{"name": "Salesforce Certified Administrator"}]) == "provable"


def test_an_expired_certificate_leaves_the_skill():
    expired = [{"name": "Tableau certification", "expires": date(2020, 1, 1)}]
    assert standing("Tableau", worked("Drew the maps in Tableau."), certifications=expired) == "provable"


def test_a_fact_never_proves_a_credential():
    assert standing("CCRN", worked("Studied for the CCRN.")) == "gap"


@pytest.mark.parametrize(
    ("degree", "asked", "expected"),
    [
        ("MS Statistics", "BSc", "provable"),
        ("BA, History", "Bachelor's degree", "provable"),
        ("B.S. in Nursing", "BSN", "provable"),
        ("BFA", "Master's degree", "gap"),
        ("PhD coursework", "PhD", "gap"),
    ],
)
def test_a_finished_degree_proves_its_level_and_those_below(degree, asked, expected):
    assert standing(asked, education=[{"school": "Fernhill College", "degree": degree}]) == expected


def test_the_candidates_own_aliases_are_matched():
    policy = {"terms": [{"name": "Glaze mixing", "aliases": ["slip chemistry"]}]}
    (glaze,) = match("A feel for glaze mixing", inputs(worked(fact("Ran slip chemistry.", id="slip")), policy=policy))
    assert (glaze.standing, glaze.facts) == ("provable", ("slip",))


def test_a_personal_quality_is_a_gap_only_if_barred():
    assert match("A team player", inputs()) == ()
    assert standing("A team player", worked("Mentored two clerks.")) == "provable"
    assert standing("A team player", skills={"never_claim": ["Teamwork"]}) == "gap"


def test_a_choice_adds_nothing_to_one_of_its_members():
    assert [wanted.label for wanted in match("Java\n- Java or Scala", inputs())] == ["Java"]
