from pathlib import Path

import pytest

from hermes_resume.language.words import read_word_list
from pool.doubts import doubt_about


def test_plain_deeds_of_any_profession_start_ticked():
    deeds = read_word_list(Path(__file__).with_name("deeds.txt"))
    assert [deed for deed in deeds if doubt_about(deed)] == ["Published a paper on sparse attention [NeurIPS 2022]"]


@pytest.mark.parametrize(
    "line",
    [
        "Kept confidential files for 3 private clinics",
        "Drafted 40 NDAs a month",
        "Reset passwords for 600 staff",
        "Raised my team's pass rate from 61% to 80%",
        "Never missed a filing date",
        "Wrote a guide for clerks who don't code",
    ],
)
def test_a_private_matter_as_the_subject_of_work_raises_no_doubt(line):
    assert doubt_about(line) == ""


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("Planned the depot closure (Confidential)", "Looks private"),
        ("Ran the Orchard account, under NDA", "Looks private"),
        ("Set up the till; the password is rye1234", "Looks private"),
        ("SALARY: £31,000", "Looks private"),
        ("Supervisor: Lev Marsh", "Looks private"),
        ("Reason for leaving: moved house", "Looks private"),
        ("Built a rota tool, but it was never used", "Has a caveat"),
        ("I only watched the install.", "Has a caveat"),
        ("Raised sales by [X]%", "Holds a remark or a blank"),
        ("I am studying for the exam.", "Is about the person, not their work"),
        ("The day team rebuilt the oven", "Is about someone else"),
    ],
)
def test_a_doubt_names_its_reason(line, doubt):
    assert doubt_about(line) == doubt
