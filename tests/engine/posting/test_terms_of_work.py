"""Years, authorization, workplace, employment type and pay, one kind of wording a row."""

import pytest

from hermes_resume.engine.posting.reader import read_posting
from hermes_resume.engine.values.posting import Posting


def read(text, **fields):
    return read_posting(Posting(job_description=text, **{"title": "Planner", **fields}))


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("You have 4+ years of experience planning routes.", 4),
        ("3–5 yrs experience in dispatch.", 3),
        ("A minimum of six (6) years in freight.", 6),
        ("Between 3 and 5 years of experience in freight.", 3),
        ("Experience: 2 to 4 Years", 2),
        ("Years of experience: 4+", 4),
        ("Experience required (years): 3-5", 3),
        ("At least 18 months of experience on a ward.", 1),
        ("At least six months of experience on a ward.", None),
        ("7 years of experience, including 2 years leading a team.", 7),
        ("A bachelor's degree and 5 years of experience, or a master's and 3 years of experience.", 3),
        ("2 years of experience required, 5 years preferred.", 2),
        ("4 years of experience, preferably in retail.", 4),
        ("Requirements\n- 3 years in a depot\nNice to have\n- 6 years of experience in rail", 3),
        ("RequirementsExperience with SQL5+ years of experienceStrong writing", 5),
        ("We were founded 25 years ago.", None),
        ("5+ years preferred.", None),
        ("5 years of experience is helpful, but not required.", None),
        ("Ideally 5 years of experience.", None),
        ("You must be at least 18 years old.", None),
        ("A 4 year degree is required.", None),
        ("Our team has 15 years of experience in freight.", None),
        ("She spent 12 years working in ports before she hired us.", None),
        ("You will report to a director with 15 years of experience.", None),
        ("Take a sabbatical after 5 years of working here.", None),
        ("Up to 3 years of experience.", None),
        ("This is a 12 month contract for someone with experience.", None),
        ("You must have a clean driving record for at least 3 years.", None),
        ("You must have lived in the UK for at least 5 years.", None),
    ],
)
def test_required_years(text, years):
    assert read(text).min_years == years


@pytest.mark.parametrize(
    ("text", "sponsorship", "citizens_only"),
    [
        ("We can't sponsor visas for this job.", "refused", False),
        ("We do not offer visa sponsorship.", "refused", False),
        ("Sponsorship isn’t available.", "refused", False),
        ("Visa sponsorship:\nNo", "refused", False),
        ("You need the right to work here without sponsorship.", "refused", False),
        ("Applicants who need sponsorship will not be considered.", "refused", False),
        ("This job is not eligible for immigration support.", "refused", False),
        ("We can't help with work permits.", "refused", False),
        ("Open to US citizens and green card holders only.", "refused", False),
        ("Only Singaporeans and PRs may apply.", "refused", False),
        ("You must be an Australian citizen.", "refused", True),
        ("U.S. citizenship is required.", "refused", True),
        ("This job is open only to British nationals.", "refused", True),
        ("We sponsor work visas.", "offered", False),
        ("We welcome people with or without a need for sponsorship.", "offered", False),
        ("No visa? No problem, sponsorship is available.", "offered", False),
        ("We do sponsor visas, though we can't sponsor them for every role.", "offered", False),
        ("We do not sponsor conference travel.", "unstated", False),
        ("You must be authorized to work in Canada.", "unstated", False),
        ("We hire without regard to citizenship status.", "unstated", False),
        ("You will run our sponsorship of industry events.", "unstated", False),
        ("No sponsorship sales experience is needed.", "unstated", False),
        ("You must be a good corporate citizen.", "unstated", False),
        ("US citizenship or residence is not required.", "unstated", False),
        ("US citizenship is not required.", "unstated", False),
        ("You must have experience of serving citizens.", "unstated", False),
    ],
)
def test_sponsorship_and_citizenship(text, sponsorship, citizens_only):
    reading = read(text)
    assert (reading.sponsorship, reading.citizenship_required) == (sponsorship, citizens_only)


@pytest.mark.parametrize(
    ("text", "clearance"),
    [
        ("You hold an active Secret clearance.", "active"),
        ("Clearance: TS/SCI", "active"),
        ("You must be SC cleared.", "active"),
        ("You must be able to obtain a security clearance.", "obtainable"),
        ("An active Secret clearance, or the ability to get one.", "obtainable"),
        ("You must be eligible for SC clearance.", "obtainable"),
        ("You must be eligible for access to classified material.", "obtainable"),
        ("A security clearance is a plus.", "none"),
        ("Holding a security clearance would be helpful.", "none"),
        ("An active Secret clearance is good to bring, though it isn't essential.", "none"),
        ("No security clearance is needed.", "none"),
        ("You will handle customs clearance.", "none"),
        ("You must hold a current child abuse clearance.", "none"),
        ("You will work on our top-secret new product.", "none"),
    ],
)
def test_clearance(text, clearance):
    assert read(text).clearance == clearance


@pytest.mark.parametrize(
    ("text", "workplace"),
    [
        ("This is a fully remote job.", "remote"),
        ("Work from our Leeds office or remotely.", "remote"),
        ("Location:\nRemote", "remote"),
        ("This role can be done remotely.", "remote"),
        ("We like hybrid best, but will consider remote applicants.", "remote"),
        ("We follow a hybrid schedule.", "hybrid"),
        ("You'll spend three days a week in the office.", "hybrid"),
        ("We meet in the office on Tuesdays and Thursdays.", "hybrid"),
        ("You will split your week between home and the office.", "hybrid"),
        ("Staff spend at least half of their time in the office.", "hybrid"),
        ("This is not a remote job.", "onsite"),
        ("The role is on-site.", "onsite"),
        ("We are in the office five days a week.", "onsite"),
        ("You will run a hybrid cloud and give remote support.", "unstated"),
        ("We have an on-site gym.", "unstated"),
        ("The last step will be an in-person interview.", "unstated"),
        ("You'll be on-site for interviews.", "unstated"),
    ],
)
def test_workplace(text, workplace):
    assert read(text).workplace == workplace


@pytest.mark.parametrize(
    ("title", "text", "kind"),
    [
        ("Cashier (Part Time)", "Serve customers.", "part_time"),
        ("Planner", "Job type:\nContract", "contract"),
        ("Planner", "This is a full-time internship.", "internship"),
        ("Planner", "Job type: Full-time or part-time", None),
        ("Contract Manager", "Negotiate terms.", None),
        ("Volunteer Coordinator", "Plan rotas.", None),
        ("Planner", "Contract type: Permanent", None),
        ("Planner", "Contract type: Full-time", "full_time"),
        ("Planner", "Full-time staff get a pension.", None),
    ],
)
def test_employment_type(title, text, kind):
    assert read(text, title=title).employment_type == kind


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("The salary is $80,000 - $95,000.", (80_000, 95_000, "USD")),
        ("Salary: £40-55k", (40_000, 55_000, "GBP")),
        ("Pay: AUD 130,000 - 160,000 per year", (130_000, 160_000, "AUD")),
        ("Salary: €60.000 to €70.000", (60_000, 70_000, "EUR")),
        ("We pay $25 an hour.", (52_000, 52_000, "USD")),
        ("Pay starts at $70,000.", (70_000, None, "USD")),
        ("Pay is up to $70,000.", (None, 70_000, "USD")),
        ("A salary of $50,000 plus commission.", (50_000, None, "USD")),
        ("We raised $40 million, and pay well.", None),
        ("We pay a $15,000 signing bonus.", None),
    ],
)
def test_pay_is_yearly(text, pay):
    found = read(text, location="Reno, NV").pay
    assert (found and (found.low, found.high, found.currency)) == pay


def test_each_field_quotes_its_own_sentence():
    sentences = {
        "min_years": "You have 4 years of experience.",
        "sponsorship": "We can't sponsor visas.",
        "clearance": "You hold an active Secret clearance.",
        "workplace": "The role is on-site.",
    }
    assert read(f"<p>{' '.join(sentences.values())}</p>").quotes == sentences
