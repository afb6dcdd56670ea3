import json
import logging

import pytest
from django.db import OperationalError

from hermes_resume import logs
from hermes_resume.jobs.intake import submit_posting
from hermes_resume.runs.finishing import fail
from pool.errors import UserError
from tests.conftest import BACKEND_JOB, TODAY
from tests.people import client_of, member

NAME = "Noor Vance"


def lines(caplog):
    return [json.loads(logs.JsonLines().format(record)) for record in caplog.records]


@pytest.mark.parametrize("formatter", [logs.JsonLines(), logs.TextLines()])
def test_an_exception_shows_its_kind_and_place_but_not_its_text(caplog, formatter):
    try:
        try:
            int(NAME)
        except ValueError as cause:
            raise OperationalError(NAME) from cause
    except OperationalError as error:
        logging.getLogger("feedback.sweep").exception("Step %d met %s", 3, error)

    line = formatter.format(caplog.records[0])
    assert NAME not in line
    assert all(part in line for part in ("Step 3 met OperationalError", "ValueError", "test_logs.py"))


@pytest.mark.parametrize(
    ("logged", "shown"),
    [
        (("Failure %d by %s", 2, NAME), "Failure 2 by …"),
        (("No glyph in %(text)r", {"text": NAME}), "No glyph in …"),
        ((f"Exception while serving /c/{NAME}",), "Exception while serving"),
        ((f"Step failed: {NAME}",), "Step failed"),
    ],
)
def test_what_a_library_quotes_is_left_out(caplog, logged, shown):
    logging.getLogger("library").warning(*logged)

    assert lines(caplog)[0]["message"] == shown


def test_a_refused_request_is_logged_by_its_route(candidate, caplog):
    client_of(member(candidate)).get("/join/a-secret-of-noor")

    assert lines(caplog)
    assert "noor" not in str(lines(caplog))


def test_a_failed_run_is_logged_by_its_id(candidate, caplog):
    run = submit_posting(candidate, BACKEND_JOB, today=TODAY)

    fail(run, f"{NAME} broke it")

    [line] = lines(caplog)
    assert (line["run_id"], line["message"]) == (str(run.pk), "A run ended as failed.")


def test_an_unknown_format_is_refused(monkeypatch):
    monkeypatch.setenv("HERMES_LOG_FORMAT", "xml")
    with pytest.raises(UserError, match="text or json"):
        logs.handler()
