import json

import pytest
from click.testing import CliRunner

from hermes_resume.cli import main
from tests.model_server import failure

FACTS = ["I fixed 12 looms."]
CLAIMS = [
    {"id": "honest", "evidence": FACTS, "claim": "Repaired twelve looms"},
    {"id": 2, "evidence": FACTS, "claim": "Repaired 20 looms"},
]
LINES = "".join(f"{json.dumps(claim)}\n" for claim in CLAIMS)


@pytest.fixture
def check(tmp_path):
    def run(text=LINES, options=("--json",)):
        path = tmp_path / "claims.jsonl"
        path.write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, ["check-claims", str(path), *options])

    return run


def verdicts(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_claim_gets_a_verdict_with_reasons(check):
    honest, false = verdicts(check(f"\ufeff{LINES}\n"))
    assert honest == {
        "id": "honest",
        "supported": False,
        "verdict": "check",
        "reasons": ["It adds “Repaired twelve”.", "It drops “fixed 12”."],
    }
    assert (false["id"], false["verdict"]) == (2, "refused")
    assert "“20”" in false["reasons"][0]
    assert check(options=()).stdout.endswith("0 of 2 supported.\n")


def test_every_bad_line_is_named_and_nothing_is_judged(check):
    result = check(LINES + '{"id": "a", "evidence": "x", "claim": "y"}\n{\n')
    assert (result.exit_code, result.stdout) == (2, "")
    assert ":3: evidence isn't a list of texts." in result.stderr
    assert ":4: The line isn't valid JSON." in result.stderr


@pytest.mark.parametrize(("given", "expected"), [([True], True), ([False], False), ([], False), ([True, False], False)])
def test_a_second_opinion_clears_a_line_to_check_and_never_a_refused_one(check, endpoint, given, expected):
    answers = [*({"id": "0", "supported": each} for each in given), {"id": "1", "supported": True}]
    endpoint.answer = lambda body: {"verdicts": answers}
    assert [verdict["supported"] for verdict in verdicts(check())] == [expected, False]


def test_a_failing_endpoint_is_an_error(check, endpoint):
    endpoint.script(failure(401))
    result = check()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "The second opinion failed" in result.stderr
