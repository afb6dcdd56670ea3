import json

from hermes_resume.convert import convert_resume
from pool.confirming import evidence_lines

RESUME = """Ivo Brandt

EXPERIENCE

Payroll Clerk, Fennel Valley Water
Apr 2021 - Present
- Paid 310 staff every fortnight
- Salary: $52,300 a year
- Supervisor: Oona Reyes, 253-555-0142

Records Clerk, Quillon Books
May 2018 - Mar 2021
Filed 80 contracts a week.
Reason for leaving: the branch closed.
"""


def states(content, name):
    """For each line, whether it may print and whether it is confirmed."""
    inputs = convert_resume(content.encode(), name).inputs
    return {line.item.text: (line.prints, inputs.is_confirmed(line.item.text)) for line in evidence_lines(inputs)}


def test_only_bullets_that_are_not_in_doubt_are_confirmed():
    assert states(RESUME, "cv.txt") == {
        "Paid 310 staff every fortnight": (True, True),
        "Salary: $52,300 a year": (False, False),
        "Supervisor: Oona Reyes, 253-555-0142": (False, False),
        "Filed 80 contracts a week.": (True, False),
        "Reason for leaving: the branch closed.": (False, False),
    }


def test_highlights_are_bullets_and_a_summary_is_a_paragraph():
    work = [
        {"name": "Quern", "position": "Clerk", "highlights": ["Paid 310 staff", "Salary: $52,300 a year"]},
        {"name": "Quillon", "position": "Clerk", "summary": "Filed 80 contracts a week."},
    ]
    assert states(json.dumps({"basics": {"name": "Ivo Brandt"}, "work": work}), "cv.json") == {
        "Paid 310 staff": (True, True),
        "Salary: $52,300 a year": (False, False),
        "Filed 80 contracts a week.": (True, False),
    }
