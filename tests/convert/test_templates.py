import json

import pytest

from hermes_resume.convert import convert_resume
from pool.folder import read_candidate, write_candidate
from pool.schema.profile import Profile
from tests.convert.test_documents import RESUME, assert_every_word_is_kept

TEMPLATE = """[Your Name]
yourname@email.com | (123) 456-7890 | City, State | linkedin.com/in/yourprofile

SUMMARY

Lorem ipsum dolor sit amet, consectetur adipiscing elit.

EXPERIENCE

Job Title | Company | 20XX - Present
- Describe your responsibilities and achievements.
- Ut enim ad minim veniam, quis nostrud exercitation.
- Increased sales by [X]%
- <Insert a result>

EDUCATION

Degree, University Name, 20XX

SKILLS

Skill 1, Skill 2
"""


def facts(converted):
    return [placed.fact.text for placed in converted.inputs.placed_facts()]


def test_nothing_in_an_unfilled_template_can_print(tmp_path):
    converted = convert_resume(TEMPLATE.encode(), "resume.txt")
    job = converted.inputs.entries[0]
    assert converted.inputs.profile == Profile(name="Name not found")
    assert (job.company, job.roles[0].title, facts(converted)) == ("Employer not found", "Title not found", [])
    assert "template's filler" in converted.hints[0]
    assert_every_word_is_kept(converted)
    write_candidate(converted.inputs, tmp_path)
    assert read_candidate(tmp_path).inputs == converted.inputs


def test_a_half_filled_file_keeps_what_was_filled_in():
    highlights = ["Ran the grill", "Start each bullet with an action verb", "Cut waste by XX%"]
    work = [{"name": "City University", "position": "[Job title]", "highlights": highlights}]
    converted = convert_resume(json.dumps({"basics": {"name": "Imre"}, "work": work}).encode(), "resume.json")
    job, notes = converted.inputs.entries
    assert (job.company, job.roles[0].title) == ("City University", "Title not found")
    assert (facts(converted), len(notes.roles[0].notes)) == (["Ran the grill"], 3)


@pytest.mark.parametrize("skill", ["Organization", "X-ray", "Know Your Customer", "Project 2019", "Title searches"])
def test_a_filled_resume_has_no_filler(skill):
    converted = convert_resume(RESUME.replace("Telemetry", skill).encode(), "resume.md")
    assert skill in converted.inputs.profile.skills.provable["Clinical"]
    assert not any("template" in hint for hint in converted.hints)
