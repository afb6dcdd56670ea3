from datetime import date

from hermes_resume.engine.pipeline import assess, preview, tailor
from hermes_resume.engine.values.posting import Posting
from hermes_resume.engine.values.report import Report, RunOptions
from tests.builders import inputs, job, sample_inputs

OPTIONS = RunOptions(as_of=date(2026, 6, 1))
BACKEND = Posting(
    title="Backend Engineer",
    job_description="Nice to have\n- Kafka\n\nRequirements\n- Python\n- PostgreSQL\n- Docker\n- Elixir",
)
TOO_SENIOR = Posting(title="Backend Engineer", job_description="Requirements\n- 20+ years of experience\n- Python")


def test_a_good_fit_gives_a_ready_resume_and_its_gaps_with_the_required_first():
    report, pdf = tailor(sample_inputs(), BACKEND, OPTIONS)
    assert (report.status, report.gaps) == ("ready", ("Elixir", "Kafka"))
    assert pdf.startswith(b"%PDF")
    assert {line.id for line in report.lines} >= {"tracking", "queries", "invoices"}
    assert "Elixir" not in report.resume.model_dump_json()
    assert Report.model_validate_json(report.model_dump_json()) == report


def test_a_skipped_posting_gets_a_resume_only_when_forced():
    report, pdf = tailor(sample_inputs(), TOO_SENIOR, OPTIONS)
    assert (report.status, report.lines, pdf) == ("skipped", (), None)
    forced = tailor(sample_inputs(), TOO_SENIOR, RunOptions(as_of=OPTIONS.as_of, force=True)).report
    assert (forced.status, forced.screening.decision) == ("ready", "skip")


def test_a_preview_shows_the_lines_that_would_print_but_is_never_ready():
    previewed = preview(sample_inputs(), BACKEND, OPTIONS)
    assert previewed.lines == tailor(sample_inputs(), BACKEND, OPTIONS).report.lines
    assert previewed.status == assess(sample_inputs(), BACKEND, OPTIONS).status == "held"


def test_lines_that_the_page_has_no_room_for_become_runners_up():
    facts = [f"Opened depot d{n} in town t{n} on street s{n} beside river r{n}." for n in range(70)]
    report = preview(inputs(job(*facts)), BACKEND, RunOptions(as_of=OPTIONS.as_of, force=True))
    assert len(report.lines) + len(report.runners_up) == 70
    assert report.runners_up
    assert all("no room" in runner_up.reason for runner_up in report.runners_up)
