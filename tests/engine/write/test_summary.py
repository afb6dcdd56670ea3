import pytest

from hermes_resume.engine.write.summary import offer_summaries
from pool.confirming import all_unconfirmed
from tests.builders import fact, inputs, job
from tests.engine.write.helping import confirmed, job_report

WASTE = fact("Cut food waste by 18% with a new prep list.", id="waste")
ROTA = fact("Drew up the weekly rota for the kitchen.", id="rota")


def cook(*more, **profile):
    return inputs(job(WASTE, ROTA, title="Kitchen Manager", company="Tern Bistro", start=2021), *more, **profile)


def offers(person, title="Kitchen Manager", *asks):
    return offer_summaries(*job_report(person, title, *asks))


def test_it_is_a_title_years_a_confirmed_ask_a_result_and_a_listed_tool():
    person = confirmed(cook(skills={"provable": {"Tools": ["Excel", "Canva"]}}), "Staff scheduling", "rota")
    [offer] = offers(person, "Kitchen Manager", "Staff scheduling", "Excel", "Tableau")
    assert offer.summary == (
        "Kitchen Manager with 5 years of experience at Tern Bistro. Background in staff scheduling. "
        "Cut food waste by 18% with a new prep list. Works with Excel."
    )
    assert offer.headline == "Kitchen Manager | Staff scheduling | Excel"
    assert (offer.facts, offer.headline_facts) == (("rota", "waste"), ("rota",))


def test_an_ask_that_nobody_confirmed_is_not_claimed():
    [offer] = offers(cook(), "Kitchen Manager", "Drawing up a weekly rota")
    assert "rota" not in offer.summary


@pytest.mark.parametrize(
    "ask",
    [
        "Payroll or purchasing",
        "Able to prepare rotas",
        "Has drawn up rotas",
        "Exposure to rota planning",
        "Supervisory experience",
        "Managed rotas for 50 people",
    ],
)
def test_a_yes_that_makes_no_phrase_is_left_unsaid(ask):
    [offer] = offers(confirmed(cook(), ask, "rota"), "Kitchen Manager", ask)
    assert "Background" not in offer.summary


def test_the_title_is_one_that_was_held_and_never_the_postings():
    [offer] = offers(cook(), "Director of Kitchens")
    assert offer.headline == "Kitchen Manager"
    assert "Director" not in offer.summary


def test_a_change_of_career_opens_with_the_qualification():
    person = cook(
        certifications=[{"name": "Landscape Design Certificate (2025)"}],
        education=[{"school": "Fen College", "degree": "BA in History", "dates": "2012"}],
    )
    first, second = offers(person, "Landscape Designer")
    assert first.headline == "Landscape Design Certificate"
    assert first.summary == (
        "Landscape Design Certificate, backed by 5 years of professional experience. "
        "At Tern Bistro, cut food waste by 18% with a new prep list."
    )
    assert second.headline == "Kitchen Manager"


def test_an_expired_certificate_opens_nothing():
    person = cook(certifications=[{"name": "Landscape Design Certificate", "expires": "2024-01-01"}])
    assert [offer.headline for offer in offers(person, "Landscape Designer")] == ["Kitchen Manager"]


@pytest.mark.parametrize(("dates", "label"), [("May 2026", "Geology graduate"), ("May 2027", "Geology student")])
def test_a_student_is_not_called_a_graduate(dates, label):
    degree = {"school": "Fen College", "degree": "Bachelor of Science in Geology", "dates": dates}
    person = inputs(job(WASTE, title="Cook", company="Tern Bistro", start=2025), education=[degree])
    assert offers(person, "Field Geologist")[0].summary.startswith(f"{label} (Fen College) with experience as Cook")


def test_years_in_two_jobs_at_once_are_not_added_up():
    evenings = job("Ran the pass.", title="Kitchen Supervisor", company="Dunlin Inn", start=2018, end=2023)
    assert offers(cook(evenings))[0].summary.startswith("Kitchen Manager with 5 years in the role, plus 3 as Kitchen")


def test_a_result_from_another_job_names_its_employer():
    person = inputs(
        job(ROTA, title="Kitchen Manager", company="Tern Bistro", start=2021),
        job(WASTE, title="Cook", company="Dunlin Inn", start=2015, end=2020),
    )
    assert offers(person)[0].summary == (
        "Kitchen Manager with 5 years of experience at Tern Bistro. "
        "At Dunlin Inn, cut food waste by 18% with a new prep list."
    )


def test_only_one_bullet_is_repeated():
    person = inputs(job(WASTE, "Raised covers from 80 to 120 a night.", title="Kitchen Manager"))
    assert len(offers(person)[0].facts) == 1


def test_an_unconfirmed_line_stays_out():
    assert "18%" not in offers(all_unconfirmed(cook()))[0].summary


def test_a_barred_skill_stays_out_even_after_a_yes():
    person = confirmed(cook(skills={"never_claim": ["staff scheduling"]}), "Staff scheduling", "rota")
    assert "scheduling" not in offers(person, "Kitchen Manager", "Staff scheduling")[0].summary


def test_with_no_title_or_degree_there_is_no_offer():
    assert offers(inputs()) == []
