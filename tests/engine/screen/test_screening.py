import random
from datetime import date

import pytest

from hermes_resume.engine.pipeline import assess
from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.posting.text import posting_text
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions
from tests.builders import inputs

TODAY = date(2026, 6, 1)
ENGINEER = {
    "years_of_experience": 5,
    "seniority": ["mid", "senior"],
    "target_roles": ["Backend Engineer", "Software Engineer"],
    "excluded_roles": ["Mobile Engineer"],
    "excluded_companies": ["Quillon"],
    "excluded_industries": ["gambling"],
    "minimum_salary": 90_000,
    "search": {
        "countries": ["US"],
        "places": ["Austin, TX"],
        "workplaces": ["remote", "hybrid"],
        "employment_types": ["full_time"],
    },
    "authorization": {"citizen_of": ["BR"], "needs_sponsorship_in": ["US"]},
    "skills": {"provable": {"Tools": ["Python", "PostgreSQL", "Docker"]}},
    "strongest_signals": ["Payment systems"],
    "career_direction": ["Freight logistics"],
    "preferred_signals": ["mentoring"],
    "languages": ["English", "Portuguese"],
}
JOB = {"title": "Backend Engineer", "company_name": "Larkspur", "location": "Austin, TX"}
NEEDS = "Requirements\n- Python and PostgreSQL\n"


def screened(text, profile=ENGINEER, **fields):
    posting, candidate = Posting(job_description=text, **{**JOB, **fields}), inputs(**profile)
    return assess(candidate, posting, RunOptions(as_of=TODAY)).screening


def rules(screening):
    return [reason.rule for reason in screening.reasons]


@pytest.mark.parametrize(
    ("sentence", "rule", "subject"),
    [
        ("We can't sponsor visas.", "sponsorship", "US"),
        ("You must be a US citizen.", "citizenship", "US"),
        ("You must hold an active Secret clearance.", "clearance", "active"),
        ("You must be able to obtain a security clearance.", "clearance", "obtainable"),
        ("The role is on-site.", "workplace", "onsite"),
        ("This is a part-time job.", "employment_type", "part_time"),
        ("Larkspur is a gambling company.", "excluded_industry", "gambling"),
        ("The salary is $60,000 to $70,000.", "pay", "70000"),
        ("You have at least 8 years of experience.", "years", "8"),
        ("You must be fluent in German.", "language", "German"),
        ("You must have 3 years of experience with Scala.", "core_skill", "Scala"),
    ],
)
def test_a_skip_quotes_the_sentence_that_caused_it(sentence, rule, subject):
    screening = screened(f"{sentence}\n{NEEDS}")
    assert screening.decision == "skip"
    assert (rule, sentence, subject) in [(r.rule, r.quote, r.subject) for r in screening.reasons]


@pytest.mark.parametrize(
    ("field", "value", "rule", "subject"),
    [
        ("location", "Lyon, France", "country", "FR"),
        ("location", "Remote - Europe", "country", ""),
        ("location", "Denver, CO", "place", "Denver, Colorado, United States"),
        ("company_name", "Quillon, Inc.", "excluded_company", "Quillon"),
        ("title", "Software Engineer, iOS", "excluded_role", "Mobile Engineer"),
        ("title", "Pastry Chef", "role", "Pastry Chef"),
        ("title", "Principal Software Engineer", "level", "staff"),
        ("title", "Scala Developer", "core_skill", "Scala"),
    ],
)
def test_a_skip_quotes_the_field_that_caused_it(field, value, rule, subject):
    screening = screened(f"{NEEDS}- Scala", **{field: value})
    assert (rule, value, subject) in [(r.rule, r.quote, r.subject) for r in screening.reasons]


@pytest.mark.parametrize(
    ("sentence", "fields"),
    [
        ("", {"title": ""}),
        ("", {"location": "Remote - Americas"}),
        ("", {"location": "Denver, CO; Austin, TX"}),
        ("", {"title": "Backend and Mobile Engineer"}),
        ("", {"company_name": "Quillonia"}),
        ("This is a fully remote job.", {"location": "Denver, CO"}),
        ("You have at least 7 years of experience.", {}),
        ("You have at least 5 years of experience.", {"title": "Staff Software Engineer"}),
        ("Larkspur is a bank whose clients include gambling firms.", {}),
        ("The salary is £60,000.", {}),
        ("The salary is $60,000 plus commission.", {}),
        ("You must speak English (German is not essential).", {}),
        ("You must have 3 years of experience with Scala or Python.", {}),
        ("You must have 3 years of experience with a language such as Scala.", {}),
        ("You must have 3 years of experience, including some exposure to Scala.", {}),
        ("Our team maintains Terraform.", {"title": "Software Engineer, Terraform"}),
    ],
)
def test_silence_or_doubt_passes(sentence, fields):
    screening = screened(f"{sentence}\n{NEEDS}", **fields)
    assert (screening.decision, rules(screening)) == ("pass", [])


def test_a_wanted_job_passes_though_it_uses_none_of_the_profiles_phrases():
    assert screened("Requirements\n- Python\n- Scala\n- Cassandra").decision == "pass"


def test_manager_in_a_wanted_title_is_no_rank():
    profile = {"target_roles": ["Marketing Manager"], "seniority": ["mid"]}
    assert screened("Plan campaigns.", profile, title="Marketing Operations Manager").decision == "pass"


def test_a_profile_that_says_nothing_rules_nothing_out():
    text = "You must be a US citizen with an active Secret clearance and 12 years of experience with Scala."
    assert screened(text, {}).decision == "pass"


def test_too_few_required_skills_skip():
    screening = screened("Requirements\n- Scala\n- Haskell\n- Erlang\n- Cassandra")
    assert "must_haves" in rules(screening)


def test_the_pass_score_is_policy():
    assert rules(screened(NEEDS, {**ENGINEER, "policy": {"screening": {"pass_score": 90}}})) == ["score"]


def test_the_parts_add_up_and_quote_their_causes():
    screening = screened(f"We work in freight logistics.\nYou will run payment systems.\nYou enjoy mentoring.\n{NEEDS}")
    assert {part.name: part.quote for part in screening.parts} == {
        "coverage": "Python and PostgreSQL",
        "career_direction": "We work in freight logistics.",
        "strongest_signals": "You will run payment systems.",
        "preferred_signals": "You enjoy mentoring.",
    }
    assert screening.score == round(sum(part.points for part in screening.parts)) >= 80


def test_a_part_that_the_posting_is_silent_on_names_what_was_looked_for():
    part = next(part for part in screened(NEEDS).parts if part.name == "strongest_signals")
    assert part.points == part.out_of / 4
    assert "Payment systems" in part.detail


def test_an_unreadable_posting_passes_and_says_so():
    screening = screened("Wir suchen eine Bäckerin für die Frühschicht, und das Team ist klein.", title="Bäckerin")
    assert (screening.decision, rules(screening)) == ("pass", ["unreadable"])
    assert "English" in screening.reasons[0].detail


def screened_nurse(sentence, *certifications):
    profile = {"skills": {"provable": {"Clinical": ["Triage"]}}, "certifications": certifications}
    return screened(f"Requirements\n- Triage\n- {sentence}", profile, title="Registered Nurse")


@pytest.mark.parametrize(
    ("held", "words"),
    [([], "lists none"), ([{"name": "Registered Nurse", "expires": "2026-05-31"}], "expired on 2026-05-31")],
)
def test_a_missing_or_expired_licence_skips(held, words):
    reason = screened_nurse("A current RN license", *held).reasons[0]
    assert (reason.rule, reason.quote) == ("licence", "A current RN license")
    assert words in reason.detail


def test_a_licence_counts_on_its_last_day():
    assert screened_nurse("A current RN license", {"name": "Registered Nurse", "expires": TODAY}).decision == "pass"


@pytest.mark.parametrize(
    "sentence",
    [
        "An RN license is preferred",
        "An RN license, or the ability to obtain one within 90 days",
        "You work under the supervision of a licensed Registered Nurse",
    ],
)
def test_a_licence_that_is_not_needed_yet_does_not_skip(sentence):
    assert "licence" not in rules(screened_nurse(sentence))


@pytest.mark.parametrize(
    ("citizen_of", "location", "sentence", "expected"),
    [
        ("PL", "Berlin, Germany", "We can't sponsor visas.", []),
        ("PL", "Berlin, Germany", "You must be an EU citizen.", []),
        ("PL", "Berlin, Germany", "You must be a German citizen.", ["citizenship"]),
        ("PL", "Leeds, UK", "We can't sponsor visas.", ["sponsorship"]),
        ("IE", "Leeds, UK", "We can't sponsor visas.", []),
        ("NZ", "Sydney, Australia", "We can't sponsor visas.", []),
        ("IN", "Berlin, Germany", "You must be an EU citizen.", ["sponsorship", "citizenship"]),
    ],
)
def test_free_movement_needs_no_sponsor(citizen_of, location, sentence, expected):
    profile = {"authorization": {"citizen_of": [citizen_of], "may_work_in": [citizen_of]}}
    assert rules(screened(sentence, profile, location=location)) == expected


PIECES = [
    *("Requirements", "Nice to have:", "Benefits", "Location:", "Salary", "Job type:", "<p>", "</p>", "<li>", "&amp;"),
    *("# ", "5+ years", "of experience", "or", "not", "must be a US citizen", "no sponsorship", "Secret clearance"),
    *("remote", "hybrid", "on-site", "part-time", "$90,000", "- $120k", "per hour", "€0", "Python", "Scala"),
    *("RN license", "fluent in German", "based in", "Paris, TX", "İstanbul", "ß", "e\u0301", "林", "٣ years", "²"),
    *("gambling", "is a", "Engineer", "(", ")", ",", ".", ":", "|", "99", "**Pay**", "**"),
]


@pytest.mark.parametrize("seed", range(4))
def test_any_text_is_screened_and_every_quote_is_the_postings_own(seed):
    chance = random.Random(seed)

    def jumble(most, gaps):
        return "".join(chance.choice(PIECES) + chance.choice(gaps) for _ in range(chance.randrange(most)))

    for _ in range(75):
        fields = {name: jumble(4, [" ", ""]) for name in JOB}
        posting = Posting(job_description=f"Hiring. {jumble(60, [' ', ' ', '', chr(10)])}", **fields)
        screening = screened(posting.job_description, **fields)
        lines = [passage.text for passage in posting_text(posting.job_description).passages]
        source = " ".join([*lines, posting.title, posting.location, posting.company_name])
        reasons = [reason for reason in screening.reasons if reason.rule != "unchecked"]
        quotes = [*read_posting(posting).quotes.values(), *(reason.quote for reason in reasons)]
        assert all(quotes), posting
        assert all(quote in source for quote in [*quotes, *(part.quote for part in screening.parts)]), posting
        assert 0 <= screening.score <= 100


@pytest.mark.parametrize(
    ("excluded", "employer", "is_skipped"),
    [
        ("Marrow", "Marrow", True),
        ("Marrow", "MARROW, L.L.C.", True),
        ("Marrow AG", "The Marrow Company", True),
        ("Marrow Works", "MarrowWorks Ltd", True),
        ("The Limited", "The Limited", True),
        ("Marrow", "Marrow Bone Broth", False),
        ("Marrow Bone Broth", "Marrow", False),
        ("The Limited", "", False),
    ],
)
def test_an_employer_is_ruled_out_by_its_whole_name(excluded, employer, is_skipped):
    screening = screened(NEEDS, {"excluded_companies": [excluded]}, company_name=employer)
    assert (screening.decision == "skip", "excluded_company" in rules(screening)) == (is_skipped, is_skipped)


@pytest.mark.parametrize(
    ("excluded", "title", "is_skipped"),
    [
        ("Senior Backend Engineer", "Senior Backend Engineer", True),
        ("Senior Backend Engineer", "Sr. Back-End Developer, Payments", True),
        ("Backend Engineer", "Senior Backend Engineer", True),
        ("Backend Engineer Intern", "Backend Engineer Internship", True),
        ("Senior Backend Engineer", "Backend Engineer", False),
        ("Senior Backend Engineer", "Junior Backend Engineer", False),
        ("Senior Backend Engineer", "Mid/Senior Backend Engineer", False),
        ("Backend Engineer III", "Backend Engineer", False),
        ("Backend Engineer 3", "Backend Engineer 2", False),
    ],
)
def test_a_role_ruled_out_at_one_rank_stays_open_at_the_others(excluded, title, is_skipped):
    screening = screened(NEEDS, {"target_roles": ["Backend Engineer"], "excluded_roles": [excluded]}, title=title)
    assert rules(screening) == ["excluded_role"] * is_skipped
