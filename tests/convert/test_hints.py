from hermes_resume.convert import convert_resume
from pool.folder import read_candidate, write_candidate

RESUME = b"""# Noor Vance

## Experience

### Baker, Millrace Bakery
- Shaped 400 loaves a night.

## References
Oda Finch, head baker
"""


def test_a_missing_date_is_named_by_its_job_and_loose_notes_draw_no_hint(tmp_path):
    converted = convert_resume(RESUME, "noor.md")
    assert "“Baker” at Millrace Bakery" in converted.inputs.doubts[0].question

    write_candidate(converted.inputs, tmp_path / "noor")
    assert [entry.label for entry in converted.inputs.entries] == ["Millrace Bakery", "Notes from the resume"]
    assert not read_candidate(tmp_path / "noor").hints


def test_months_that_could_be_days_are_asked_for():
    converted = convert_resume(RESUME.replace(b"Bakery", b"Bakery, 01/03/2019 - CURRENT"), "noor.md")
    assert any("day or the month first" in hint for hint in converted.hints)
