from datetime import date

import pytest

from hermes_resume.demo import CANDIDATE_DIR, POSTINGS_FILE
from hermes_resume.engine.pipeline import assess, tailor
from hermes_resume.engine.posting.files.reading import read_posting_files
from hermes_resume.engine.values.report import RunOptions
from pool.folder import read_candidate

OPTIONS = RunOptions(as_of=date(2026, 11, 2))


@pytest.fixture(scope="module")
def inputs():
    return read_candidate(CANDIDATE_DIR).inputs


@pytest.fixture(scope="module")
def postings():
    return {posting.external_job_id: posting for posting in read_posting_files([POSTINGS_FILE])}


def test_the_candidate_loads_without_a_hint():
    assert read_candidate(CANDIDATE_DIR).hints == ()


def test_private_remarks_among_the_facts_never_print(inputs):
    notes = [note.text for entry in inputs.entries for role in entry.roles for note in role.notes]
    notes += [placed.fact.text for placed in inputs.placed_facts() if placed.fact.hidden]
    facts = [placed.fact.text for placed in inputs.placed_facts() if not placed.fact.hidden]

    for remark in ("My position was cut", "I only listened in", "I would like to try"):
        assert any(remark in note for note in notes)
        assert not any(remark in fact for fact in facts)


def test_four_of_the_twelve_postings_are_skipped_each_for_its_own_reason(inputs, postings):
    reports = {name: assess(inputs, posting, OPTIONS) for name, posting in postings.items()}
    rules = {name: report.screening.reasons[0].rule for name, report in reports.items() if report.status == "skipped"}

    assert len(reports) == 12
    assert set(rules) == {"ironquill-cleared", "zuiderlicht-backend", "corvane-principal", "mossbank-sales"}
    assert len(set(rules.values())) == 4


def test_different_postings_get_different_resumes_and_gaps(inputs, postings):
    platform = tailor(inputs, postings["kestrelwick-platform"], OPTIONS).report
    analytics = tailor(inputs, postings["brambleton-analytics"], OPTIONS).report

    assert (platform.status, analytics.status) == ("ready", "ready")
    assert {line.text for line in platform.lines} != {line.text for line in analytics.lines}
    assert "Helm" in platform.gaps
    assert "Tableau" in analytics.gaps
