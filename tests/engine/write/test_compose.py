import pytest

from hermes_resume.engine.gate.truth import never_claim
from hermes_resume.engine.write.compose import compose
from hermes_resume.engine.write.header import web_link
from tests.builders import fact, inputs, job, project, role
from tests.engine.select.cast import TODAY, choose, wants

LICENCE = {"name": "Pharmacist licence", "issuer": "Oregon", "expires": "2027-02-28"}


def order(resume):
    return tuple(section.name for section in resume.sections)


def composed(pool, *requirements, keep=None):
    return compose(pool, requirements, choose(pool, *requirements).lines[:keep], TODAY)


def test_jobs_run_newest_first_with_roles_stacked_and_none_missing():
    promoted = [
        role("Shelved stock.", title="Clerk", start=2016, end=2018),
        role("Ran tills.", title="Lead", start=2019),
    ]
    resume = composed(inputs(job(company="Old Mill", start=2012, end=2015), job(company="Corner Shop", roles=promoted)))
    assert [(entry.name, [r.title for r in entry.roles]) for entry in resume.entries_of("work_experience")] == [
        ("Corner Shop", ["Lead", "Clerk"]),
        ("Old Mill", ["Software Engineer"]),
    ]
    assert resume.entries_of("work_experience")[0].roles[0].dates == "Jan 2019 – Present"
    assert [line.text for line in resume.lines] == ["Ran tills", "Shelved stock"]


def test_a_project_prints_in_its_own_order_and_never_as_half_a_story():
    pool = inputs(project("Made a tide clock.", "Cast the brass case.", fact("Wrote firmware in Python.", id="code")))
    texts = [line.text for line in composed(pool, wants("Python", "code")).lines]
    assert texts == ["Made a tide clock", "Cast the brass case", "Wrote firmware in Python"]
    assert composed(pool, keep=1).entries_of("personal_project") == ()


def test_empty_sections_vanish():
    assert order(composed(inputs(job("Ran tills.")))) == ("experience",)


def test_the_postings_skills_come_first_and_limited_ones_are_left_out():
    skills = {
        "provable": {"Languages": ["SQL", "Rust"], "Tools": ["Excel", "SAP", "Xero"]},
        "with_framing": {"SAP": "Entered orders."},
        "never_claim": ["Rust"],
    }
    resume = composed(inputs(skills=skills, languages=["Welsh"]), wants("Xero"))
    assert [(group.name, group.skills) for group in resume.skills] == [
        ("Tools", ("Xero", "Excel")),
        ("Languages", ("SQL",)),
        ("Spoken languages", ("Welsh",)),
    ]


def test_a_certification_given_a_far_off_date_prints_without_one():
    (held,) = composed(inputs(certifications=[{"name": "CPR", "expires": "9999-12-31"}])).certifications
    assert held.dates == ""


def test_only_unexpired_certifications_print():
    resume = composed(inputs(certifications=[LICENCE, {"name": "First aid", "expires": "2026-05-31"}, {"name": "CPR"}]))
    assert [(held.name, held.dates) for held in resume.certifications] == [
        ("Pharmacist licence", "expires Feb 2027"),
        ("CPR", ""),
    ]


@pytest.mark.parametrize(
    ("profile", "sections"),
    [
        ({"certifications": [LICENCE]}, ("summary", "certifications", "experience")),
        ({"certifications": [{"name": "CPA"}], "credentials": ["CPA"]}, ("summary", "certifications", "experience")),
        ({"certifications": [{"name": "Scrum basics"}]}, ("summary", "experience", "certifications")),
        (
            {"certifications": [LICENCE], "policy": {"page": {"section_order": ["experience"]}}},
            ("experience", "summary", "certifications"),
        ),
    ],
)
def test_a_licence_goes_near_the_top_unless_the_policy_gives_an_order(profile, sections):
    assert order(composed(inputs(job("Ran tills."), summary="Careful and quick.", **profile))) == sections


def test_contacts_link_to_where_they_say():
    pool = inputs(location="Leeds", phone="+44 (0)20 7946 0111", links=["www.example.org/noor/"])
    assert [(link.text, link.url) for link in composed(pool).header.contacts] == [
        ("Leeds", ""),
        ("noor@example.com", "mailto:noor@example.com"),
        ("+44 (0)20 7946 0111", "tel:+442079460111"),
        ("example.org/noor", "https://www.example.org/noor/"),
    ]


@pytest.mark.parametrize("text", ["javascript:alert(1)", "file:///notes.txt", "data:text/html,a.b", "ask me", "@noor"])
def test_anything_but_a_web_address_is_plain_text(text):
    assert (web_link(text).text, web_link(text).url) == (text, "")


@pytest.mark.parametrize(
    ("barred", "certificate", "prints"),
    [
        ("AWS", "AWS Certified Cloud Practitioner", True),
        ("Kubernetes", "Certified Kubernetes Administrator", True),
        ("BLS", "Basic Life Support (BLS)", False),
        ("Rope Access", "Rope Access certification", False),
    ],
)
def test_a_certificate_prints_unless_it_is_itself_barred_and_never_holds_the_resume(barred, certificate, prints):
    pool = inputs(job("Ran tills."), certifications=[{"name": certificate}], skills={"never_claim": [barred]})
    resume = composed(pool)
    assert [held.name for held in resume.certifications] == [certificate] * prints
    assert never_claim(resume, pool).passed


def test_a_group_named_for_a_barred_skill_prints_under_another_name():
    pool = inputs(job("Ran tills."), skills={"provable": {"AWS and cloud": ["Terraform"]}, "never_claim": ["AWS"]})
    assert [(group.name, group.skills) for group in composed(pool).skills] == [("Other skills", ("Terraform",))]
