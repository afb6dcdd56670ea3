import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_resume.engine.vocabulary.titles import kind_of_job, title_matches, titles_are_close


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Sr. Back-End Developer", "Software Engineer"),
        ("Engineer, Software (Payments)", "Software Engineer"),
        ("Laravel Developer", "Software Engineer"),
        ("RN - Critical Care, Nights", "ICU Nurse"),
        ("Staff Nurses", "Registered Nurse"),
        ("Teacher of Mathematics", "Maths Teacher"),
        ("Physiotherapist", "Physical Therapist"),
        ("Solicitor", "Lawyer"),
        ("HGV Driver", "Truck Driver"),
        ("CDL-A Driver", "Truck Driver"),
        ("3rd Grade Teacher", "Elementary School Teacher"),
        ("UI/UX Designer", "UX Designer"),
        ("Manager, Marketing", "Marketing Manager"),
        ("Sommelier", "Sommelier"),
    ],
)
def test_a_title_is_the_role(title, role):
    assert title_matches(title, role)


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Site Reliability Engineer", "Backend Engineer"),
        ("Developer", "Python Developer"),
        ("Clinical Instructor, Nursing", "Nurse Educator"),
        ("Inside Sales", "Account Executive"),
        ("Bookkeeper", "Accountant"),
        ("Product Owner", "Product Manager"),
        ("Electrical Technician", "Electrician"),
        ("Delivery Driver", "Truck Driver"),
        ("Science Teacher", "Chemistry Teacher"),
        ("Hospital Pharmacist", "Clinical Pharmacist"),
        ("Tax Accountant", "Financial Accountant"),
        ("Oncology Nurse", "ICU Nurse"),
        ("Retail Assistant", "Sales Associate"),
    ],
)
def test_a_title_is_near_the_role(title, role):
    assert titles_are_close(title, role)


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Nurse Recruiter", "Registered Nurse"),
        ("Nurse Practitioner", "Registered Nurse"),
        ("Licensed Practical Nurse", "Registered Nurse"),
        ("Mechanical Engineer", "Software Engineer"),
        ("Software Sales Representative", "Software Engineer"),
        ("Data Entry Clerk", "Data Analyst"),
        ("Account Executive", "Accountant"),
        ("Teacher Assistant", "Teacher"),
    ],
)
def test_a_title_is_another_job(title, role):
    assert not title_matches(title, role)
    assert not titles_are_close(title, role)


PIECES = [*",/(&-İ+2 ", " of ", "Sr. ", "Nurse", "Engineers", "Back End", "C++", "RN", "s"]


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join).filter(str.strip))
def test_any_title_is_its_own_role(title):
    assert title_matches(title, title)


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Financial Analyst - Rotation Program (New Graduates)", "Financial Analyst"),
        ("Front-End Developer (Remote)", "Front-End Developer"),
        ("Operations Manager, Night Shift", "Operations Manager"),
        ("Manager, Payroll", "Manager, Payroll"),
        ("Senior Manager, Payroll", "Senior Manager, Payroll"),
        ("(Remote) Data Analyst", "(Remote) Data Analyst"),
    ],
)
def test_a_kind_of_job_drops_what_only_one_employer_would_add(title, kind):
    assert kind_of_job(title) == kind
