import json
from datetime import date

import pytest

from feedback.evaluation.judging.scenario import falls_in_holdout, parse_scenarios, scenario_line
from hermes_resume.engine.values.posting import Posting
from pool.errors import FileProblemsError
from tests.conftest import TODAY
from tests.feedback.evaluation.judging.suites import scenario

ROW = {"job_description": "Weave cloth.", "external_job_id": "a", "expect": {"decision": "pass"}}


def parse(*rows):
    lines = (row if isinstance(row, str) else json.dumps(row) for row in rows)
    return parse_scenarios("\r\n".join(lines), "suite.jsonl", TODAY)


def test_a_scenario_survives_being_written_and_read():
    written = scenario(shows=["tides"], omits=["queries"]).model_copy(update={"as_of": date(2020, 1, 2)})
    [read] = parse(scenario_line(written))
    assert (read.id, read.expect, read.as_of) == (written.id, written.expect, written.as_of)
    assert read.posting.job_description == written.posting.job_description


def test_rows_are_read_as_people_write_them():
    row = {"job_description": "Weave.", "note": 1, "as_of": None, "expect": {"decision": " Skip", "shows": None}}
    [read] = parse("\ufeff", row, "")
    assert (read.id, read.expect.decision, read.as_of) == ("suite-2", "skip", TODAY)


def test_different_postings_with_one_id_are_told_apart_by_their_lines():
    read = parse(ROW, ROW | {"job_description": "Spin."})
    assert [(one.id, one.posting.external_job_id) for one in read] == [("a", "a"), ("a (line 2)", "a")]


def test_a_repeated_posting_counts_once():
    assert len(parse(ROW, ROW, ROW | {"external_job_id": "b"})) == 1


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{", "isn't valid JSON"),
        ({"expect": {"decision": "pass"}}, "no job_description"),
        ({"job_description": "Spin."}, "doesn't say what it expects"),
        (ROW | {"expect": "pass"}, "doesn't say what it expects"),
        (ROW | {"expect": {"decision": "apply"}}, 'must be "pass" or "skip"'),
        (ROW | {"expect": {"decision": "pass", "show": []}}, "Did you mean shows?"),
        (ROW | {"expect": {"decision": "pass", "shows": "f-1"}}, "isn't a list of fact ids"),
        (ROW | {"expect": {"decision": "pass", "shows": ["f"], "omits": ["f"]}}, "in both"),
        (ROW | {"as_of": "03/04/2025"}, "isn't a date"),
        (ROW | {"as_of": "2025-02-30"}, "isn't a date"),
        (ROW | {"expect": {"decision": "skip"}}, "Line 1 expects something else"),
    ],
)
def test_every_bad_row_is_named_by_its_line(row, cause):
    with pytest.raises(FileProblemsError) as error:
        parse(ROW, "", row, "[]")
    assert [problem.line for problem in error.value.problems] == [3, 4]
    assert cause in str(error.value.problems[0])


def test_an_empty_file_is_refused():
    with pytest.raises(FileProblemsError, match="empty"):
        parse("", " ")


def test_an_employer_keeps_its_side_however_it_is_spelled():
    for number in range(20):
        named = Posting(job_description="Weave.", company_name=f"Café {number}, Inc.")
        assert falls_in_holdout(named) == falls_in_holdout(Posting(job_description="Spin."), f"CAFE {number}")


def test_about_half_of_the_postings_with_no_employer_are_held_back():
    assert 170 < sum(falls_in_holdout(Posting(job_description=f"Job {n}")) for n in range(400)) < 230
