"""Opt-in: set HERMES_LIVE_MODEL, and HERMES_LIVE_BASE_URL and HERMES_LIVE_API_KEY as the endpoint needs."""

import os

import pytest
from pydantic import BaseModel

from hermes_resume.engine.llm.endpoint import ask, check_connection, configured_model
from hermes_resume.engine.values.model import Question

pytestmark = pytest.mark.skipif(not os.environ.get("HERMES_LIVE_MODEL"), reason="HERMES_LIVE_MODEL is not set.")


class Line(BaseModel):
    id: str
    text: str


class Answer(BaseModel):
    line: Line
    remark: str | None = None


def test_a_live_endpoint_answers_in_a_nested_schema(monkeypatch):
    for name in ["MODEL", "BASE_URL", "API_KEY"]:
        monkeypatch.setenv(f"HERMES_LLM_{name}", os.environ.get(f"HERMES_LIVE_{name}", ""))
    settings = configured_model()
    assert check_connection(settings).error == ""
    call = ask(settings, Question("write", 1, "Shorten the line. Answer in JSON.", "a1: Baked bread each day.", Answer))
    assert (call.error, call.warning) == ("", "")
    assert Answer.model_validate_json(call.answer).line.text
    assert call.input_tokens
