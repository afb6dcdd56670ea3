"""Only a plain statement about this job skips it."""

import pytest

from hermes_resume.engine.vocabulary.places import parse_location
from hermes_resume.web.setup.fields import Employers
from tests.engine.screen.test_screening import ENGINEER, NEEDS, rules, screened


def with_line(line, **fields):
    return screened(f"{NEEDS}About the role\nYou will build services.\n{line}", **fields)


@pytest.mark.parametrize(
    "line",
    [
        "This is not a temporary job.",
        "This is a full-time role, not a part-time one.",
        "Citizenship required: No\nClearance required: None",
        "Do I need to be a US citizen? No.",
        "Neither US citizenship nor a security clearance is required.",
        "You don't need 10 years of experience.",
        "You won't be asked to work on-site.",
        "We pay for no moves, but visa sponsorship is available.",
        "We don't sponsor marathons.",
        "You must be a US citizen or hold a valid work visa.",
        "Requirements\n- Work with people who have 15 years of experience in ports",
        "Our customers hold Top Secret clearances.",
        "We serve clients whose pilots must hold an active Secret clearance.",
        "Our interns earn $25 an hour.",
        "Benefits\n- Get fluent in French, at our cost",
    ],
)
def test_a_denial_a_perk_or_someone_else_passes_in_silence(line):
    screening = with_line(line)
    assert (screening.decision, rules(screening)) == ("pass", [])


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("You need 10 years of experience, or a PhD.", "years"),
        ("This role can be on-site or hybrid.", "workplace"),
        ("Needing visa sponsorship will not count against you.", "sponsorship"),
        ("We can't guarantee sponsorship.", "sponsorship"),
        ("We cannot sponsor visas for interns, but we do for this role.", "sponsorship"),
        ("We can't sponsor visas for temps, but we do sponsor permanent staff.", "sponsorship"),
        ("You must live in Portugal.", "country"),
        ("The work may require an active Secret clearance.", "clearance"),
        ("Larkspur is a charity fighting gambling addiction.", "excluded_industry"),
    ],
)
def test_an_unclear_sentence_passes_and_is_shown(line, rule):
    screening = with_line(line)
    assert screening.decision == "pass"
    assert [(found.rule, found.subject, found.quote) for found in screening.reasons] == [("unclear", rule, line)]


def test_sentences_that_disagree_are_both_shown():
    (notice,) = with_line("We can't sponsor visas. Visa sponsorship is available.").reasons
    assert (notice.rule, notice.quote) == ("unclear", "We can't sponsor visas.")
    assert "Visa sponsorship is available." in notice.detail


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("Part-time, hybrid", "employment_type"),
        ("Applicants without an active Secret clearance will not be considered.", "clearance"),
        ("This job offers no relocation and requires US citizenship.", "citizenship"),
        ("Join our team as an engineer with 10 years of experience.", "years"),
        ("Is visa sponsorship available? No", "sponsorship"),
        ("Benefits\n- Dental\nWe are unable to sponsor visas.", "sponsorship"),
    ],
)
def test_a_plain_statement_still_skips(line, rule):
    assert rule in rules(with_line(line))


@pytest.mark.parametrize(
    "line", ["You can be based in Reno or remote.", "You can be based in Reno or Austin.", "Remote hires are welcome."]
)
def test_another_choice_of_place_passes(line):
    assert with_line(line, location="Reno, NV").decision == "pass"


def test_a_ruled_out_word_that_may_name_a_product_is_to_check():
    screening = with_line("", title="Software Engineer, Mobile Payments")
    assert [(found.rule, found.subject) for found in screening.reasons] == [("unclear", "excluded_role")]


def test_a_limit_that_could_not_be_checked_is_named():
    screening = screened(NEEDS, location="", company_name="")
    assert (screening.decision, rules(screening)) == ("pass", ["unchecked"])
    assert "No country, town or employer was read" in screening.reasons[0].detail
    assert rules(screened(NEEDS, {}, location="", company_name="")) == []


def test_an_industry_is_found_by_meaning(meaning):
    assert rules(with_line("Larkspur is a casino and sports betting operator.")) == ["excluded_industry"]
    assert rules(with_line("Larkspur is a lottery operator.")) == ["unclear"]
    assert rules(with_line("Larkspur is a video game studio.")) == []


@pytest.mark.parametrize(
    ("text", "countries", "states"),
    [("Dublin OR London", ("IE", "GB"), []), ("Bend, OR", ("US",), ["US-OR"]), ("Salem OR USA", ("US",), ["US-OR"])],
)
def test_or_between_two_places_is_not_oregon(text, countries, states):
    found = parse_location(text)
    assert (found.countries, [place.state for place in found.places if place.country == "US"]) == (countries, states)


def test_employers_typed_on_one_line_are_each_ruled_out():
    names = Employers("Employers").read("Quillon, Tern\nMarrow Foods, Inc.\nOkafor, Lind & Hale")
    assert names == ["Quillon", "Tern", "Marrow Foods, Inc.", "Okafor", "Lind & Hale"]
    for employer in ("Tern", "Marrow Foods", "Okafor, Lind & Hale LLP"):
        screening = screened(NEEDS, {**ENGINEER, "excluded_companies": names}, company_name=employer)
        assert rules(screening) == ["excluded_company"]
