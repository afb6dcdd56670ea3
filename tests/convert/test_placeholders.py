from datetime import date

import pytest

from hermes_resume.convert import convert_resume
from hermes_resume.engine.pipeline import tailor
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import RunOptions


@pytest.mark.parametrize(
    ("name", "heading", "remedy"),
    [
        ("Imre Calloway", "Line Cook", "Fill in the employer of “Line Cook” (2019 – 2021)"),
        ("Imre Calloway", "Quillon", "Fill in the title at “Quillon” (2019 – 2021)"),
        ("imre@example.com", "Line Cook, Quillon", "Fill in the candidate's name"),
    ],
)
def test_a_resume_that_prints_a_placeholder_is_held(name, heading, remedy):
    text = f"{name}\n\nEXPERIENCE\n\n{heading}, 2019 - 2021\n- Ran the grill for 200 covers a night"
    inputs = convert_resume(text.encode(), "resume.txt").inputs
    report = tailor(inputs, Posting(job_description="Cook"), RunOptions(as_of=date(2026, 1, 1), force=True)).report
    failed = {result.check: result.detail for result in report.gate if not result.passed}
    assert report.status == "held"
    assert list(failed) == ["placeholders"]
    assert remedy in failed["placeholders"]
