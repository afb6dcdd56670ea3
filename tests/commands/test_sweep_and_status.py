import json

import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from tests.feedback.sweep.reviews import reviewed

# Commands migrate first, which SQLite can't do inside a test's transaction.
pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    return CliRunner().invoke(main, arguments)


def test_sweep_works_with_no_server_and_status_shows_what_waits(candidate):
    reviewed(candidate, 2, title="Data Analyst")
    assert "No metrics yet" in run("status").stdout

    swept = run("sweep")

    assert swept.exit_code == 0
    assert "Proposal: Add “Data Analyst” to the roles wanted." in swept.stdout
    assert json.loads(run("sweep", "noor", "--json").stdout)["proposals"] == []
    assert "Wrong skips           2" in run("status", "noor").stdout
    assert len(json.loads(run("status", "--json").stdout)["proposals"]) == 1


def test_a_failed_part_exits_1_and_an_unknown_candidate_2(candidate, monkeypatch):
    monkeypatch.setenv("HERMES_TUNING_BUDGET", "-1")

    failed, unknown = run("sweep"), run("sweep", "nobody")

    assert (failed.exit_code, unknown.exit_code) == (1, 2)
    assert "HERMES_TUNING_BUDGET" in failed.stderr
    assert "nobody" in unknown.stderr
