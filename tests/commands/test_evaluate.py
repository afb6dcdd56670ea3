import json
import subprocess
import sys

import pytest

from pool.folder import write_candidate
from tests.builders import sample_inputs
from tests.commands.test_screen_and_tailor import run, workspace  # noqa: F401
from tests.feedback.evaluation.judging.suites import with_policy
from tests.model_server import failure

STRETCH = {"title": "Backend Engineer", "job_description": "Requirements\n- Python\n- Django\n- Elixir\n- Rust"}


@pytest.fixture(autouse=True)
def suite(tmp_path):
    """Forty jobs that Noor passes, and her strict copy skips. All are expected to be skipped."""
    write_candidate(with_policy(sample_inputs(), screening={"pass_score": 100}), tmp_path / "strict")
    rows = [json.dumps({**STRETCH, "company_name": f"Firm {n}", "expect": {"decision": "skip"}}) for n in range(40)]
    (tmp_path / "suite.jsonl").write_text("\n".join(rows))
    (tmp_path / "few.jsonl").write_text("\n".join(rows[:5]))


def test_a_real_gain_is_improved_and_the_holdout_stays_unseen():
    result = run("evaluate noor strict suite.jsonl --json")
    printed = json.loads(result.stdout)
    assert (result.exit_code, printed["verdict"], printed["scenarios"], printed["mean_gain"]) == (0, "improved", 40, 1)
    assert 0 < len(printed["cases"]) == printed["better"] == 40 - printed["holdout"] < 40


def test_the_reverse_is_worse_with_the_changed_cases_listed():
    verdict, means, *cases = run("evaluate strict noor few.jsonl").stdout.splitlines()
    assert verdict.startswith("worse: Tested on 5 past jobs: none better, 5 worse.")
    assert "100.0 -> 0.0" in means
    assert cases[0].split() == ["-100.0", "few-1", "skip", "->", "pass"]


@pytest.mark.parametrize("arguments", ["strict strict suite.jsonl", "noor strict few.jsonl"])
def test_no_change_or_too_few_scenarios_is_inconclusive(arguments):
    assert json.loads(run(f"evaluate {arguments} --json").stdout)["verdict"] == "inconclusive"


def test_a_failing_model_makes_it_incomplete(endpoint):
    endpoint.answer = lambda body: failure(401)
    result = run("evaluate noor strict few.jsonl --json")
    assert (result.exit_code, json.loads(result.stdout)["verdict"]) == (1, "incomplete")
    assert "HERMES_LLM_API_KEY" in result.stderr


def test_every_problem_is_listed_at_once():
    result = run("evaluate noor missing jobs.jsonl")
    assert (result.exit_code, result.stdout) == (2, "")
    assert [line.split(": ")[0] for line in result.stderr.splitlines()] == ["missing", "jobs.jsonl:1", "jobs.jsonl:2"]


def test_an_unknown_fact_and_a_single_employer_are_pointed_out(tmp_path):
    row = {**STRETCH, "company_name": "Firm", "expect": {"decision": "skip", "omits": ["tids"]}}
    (tmp_path / "one.jsonl").write_text("\n".join(json.dumps({**row, "location": f"Floor {n}"}) for n in range(40)))
    hints = run("evaluate strict strict one.jsonl").stderr
    assert "neither folder has: tids" in hints
    assert "one side" in hints


def test_it_needs_no_database():
    script = (
        "import sys; from hermes_resume.cli import main;"
        "main(['evaluate', 'noor', 'strict', 'few.jsonl'], standalone_mode=False);"
        "sys.exit(bool({'django', 'dbos', 'openai'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
