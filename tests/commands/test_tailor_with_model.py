import json
import threading

import pytest

from tests.commands.test_screen_and_tailor import FIT, run, workspace  # noqa: F401
from tests.engine.llm.rewording.runs import TRACKING
from tests.model_server import failure
from tests.writers import writing


@pytest.mark.parametrize(("flag", "status"), [("", "held"), ("--accept-wording", "ready")])
def test_new_wording_is_held_unless_accepted_and_a_skip_costs_nothing(endpoint, tmp_path, flag, status):
    endpoint.answer = writing({"tracking": TRACKING})
    result = run(f"tailor noor jobs.jsonl --out out {flag}")
    text = (tmp_path / "out/fit.json").read_text()
    report = json.loads(text)
    assert (result.exit_code, report["status"], len(endpoint.requests)) == (0, status, 2)
    assert TRACKING in [line["text"] for line in report["lines"]]
    assert "Model calls: 2" in result.stderr
    assert endpoint.key not in text


def test_calls_for_different_postings_overlap(endpoint, tmp_path, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_CONCURRENCY", "2")
    (tmp_path / "two.jsonl").write_text("\n".join(json.dumps({**FIT, "external_job_id": id}) for id in "ab"))
    both = threading.Barrier(2, timeout=20)

    def answer(body):
        both.wait()
        return writing({})(body)

    endpoint.answer = answer
    assert "2 ready" in run("tailor noor two.jsonl --out out").stderr


def test_a_failing_endpoint_gives_no_resume_and_names_the_cause(endpoint, tmp_path):
    endpoint.answer = lambda body: failure(401)
    result = run("tailor noor jobs.jsonl --out out")
    assert result.exit_code == 1
    assert "HERMES_LLM_API_KEY" in result.stdout
    assert not (tmp_path / "out/fit.pdf").exists()


def test_screen_never_calls_a_model(endpoint):
    assert run("screen noor jobs.jsonl").exit_code == 0
    assert endpoint.requests == []
