import pytest

from hermes_resume.engine.vocabulary import canonical, find_terms
from tests.engine.match.test_requirements import standing, worked


@pytest.mark.parametrize(
    ("held", "asked", "expected"),
    [
        ("OSHA 30", "Knowledge of OSHA", "provable"),
        ("OSHA 10", "OSHA 30", "gap"),
        ("Forklift Train the Trainer", "Forklift certification", "provable"),
        ("Forklift Train the Trainer (in progress)", "Forklift certification", "gap"),
        ("Tableau Desktop Specialist", "Tableau certification", "provable"),
    ],
)
def test_a_certificate_shows_what_it_names(held, asked, expected):
    assert standing(asked, certifications=[{"name": held}]) == expected


@pytest.mark.parametrize(
    ("school", "degree", "expected"),
    [
        ("Fernhill High School", "Diploma", "provable"),
        ("Fernhill College", "Associate of Applied Science", "provable"),
        ("Fernhill College", "A.A.S., Logistics", "provable"),
        ("Fernhill College", "B.S. Biology", "provable"),
        ("Fernhill High School", "Diploma, expected 2027", "gap"),
        ("Fernhill Dog School", "Diploma", "gap"),
    ],
)
def test_schooling_shows_a_school_diploma(school, degree, expected):
    assert standing("High school diploma", education=[{"school": school, "degree": degree}]) == expected


def test_a_bare_profit_and_loss_counts():
    assert standing("P&L responsibility", worked("Held the P&L for a $12M bakery.")) == "provable"


@pytest.mark.parametrize("name", ["Leeds", "LEEDS", "NGSS"])
def test_another_name_is_not_an_acronyms_plural(name):
    assert not find_terms(f"Wrote about {name} last year")
    assert canonical(name) == name


@pytest.mark.parametrize("plural", ["CRMs", "crms"])
def test_an_acronym_has_a_plural(plural):
    assert [span.name for span in find_terms(f"Set up two {plural}")] == [canonical("CRM")]
