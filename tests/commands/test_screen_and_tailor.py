import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from pool.folder import write_candidate
from tests.builders import sample_inputs

FIT = {"external_job_id": "fit", "title": "Backend Engineer", "job_description": "Requirements\n- Python\n- Django"}
SENIOR = {**FIT, "external_job_id": "senior", "job_description": "Requirements\n- 20+ years of experience\n- Python"}


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", os.environ["DJANGO_SETTINGS_MODULE"])
    write_candidate(sample_inputs(), tmp_path / "noor")
    (tmp_path / "jobs.jsonl").write_text(f"{json.dumps(SENIOR)}\n{json.dumps(FIT)}\n")


def run(command):
    return CliRunner().invoke(main, command.split(), catch_exceptions=False)


def test_screen_ranks_passes_first_and_says_why_it_skips():
    heading, first, second = run("screen noor jobs.jsonl").stdout.splitlines()
    assert heading.split()[:3] == ["Score", "Decision", "Posting"]
    assert first.split()[1:3] == ["pass", "fit"]
    assert second.split()[1:3] == ["skip", "senior"]
    assert "20" in second


def test_screen_prints_reports_as_json_lines():
    reports = [json.loads(line) for line in run("screen noor jobs.jsonl --json").stdout.splitlines()]
    assert [(r["posting_id"], r["screening"]["decision"]) for r in reports] == [("fit", "pass"), ("senior", "skip")]
    assert "lines" not in reports[0]


def test_screen_starts_without_django_or_weasyprint():
    script = (
        "import sys; from hermes_resume.cli import main;"
        "main(['screen', 'noor', 'jobs.jsonl'], standalone_mode=False);"
        "sys.exit(bool({'django', 'weasyprint'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_tailor_with_no_model_loads_neither_the_endpoint_nor_the_checker():
    script = (
        "import sys; from hermes_resume.cli import main;"
        "main(['tailor', 'noor', 'jobs.jsonl', '--out', 'out'], standalone_mode=False);"
        "sys.exit(bool({'hermes_resume.engine.llm.endpoint', 'hermes_resume.engine.claims'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_tailor_removes_the_pdf_of_a_posting_that_is_now_skipped(tmp_path):
    assert run("tailor noor jobs.jsonl --out out --force --as-of 2026-06-01").exit_code == 0
    assert (tmp_path / "out/senior.pdf").read_bytes().startswith(b"%PDF")
    options = json.loads((tmp_path / "out/fit.json").read_text())["options"]
    assert (options["as_of"], options["force"], options["model"]) == ("2026-06-01", True, None)
    assert "1 skipped" in run("tailor noor jobs.jsonl --out out").stderr
    assert sorted(path.name for path in (tmp_path / "out").glob("[!.]*")) == ["fit.json", "fit.pdf", "senior.json"]


def test_problems_of_the_candidate_and_the_postings_come_together(tmp_path):
    result = run("tailor nobody missing.txt --out out")
    assert result.exit_code == 2
    assert "nobody" in result.stderr
    assert "missing.txt" in result.stderr
    assert not (tmp_path / "out").exists()


def test_a_folder_that_cannot_be_written_is_named():
    result = run("tailor noor jobs.jsonl --out jobs.jsonl/out")
    assert result.exit_code == 2
    assert "can't be written" in result.stderr
