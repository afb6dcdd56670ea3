"""Replies in the shapes that particular providers send."""

import json

import pytest

from hermes_resume.engine.llm.endpoint import asking, check_connection
from tests.model_server import RawReply, completion, failure

READY = {"ready": True}


def gemini_error(status, message, *details):
    return RawReply(status, [{"error": {"code": status, "message": message, "details": list(details)}}])


def gemini_limit(delay):
    retry = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}
    return gemini_error(429, "Quota exceeded. Check your plan and billing details.", {"violations": []}, retry)


def with_usage(reply, **usage):
    return reply._replace(body=reply.body | {"usage": usage})


def test_geminis_delay_is_waited_for(endpoint):
    endpoint.script(gemini_limit("41s"), gemini_limit("7.5s"), gemini_limit({"odd": 1}))
    assert check_connection(endpoint.settings).answer == json.dumps(READY)
    assert endpoint.waits[:2] == [41, 7.5]


def test_a_delay_of_hours_fails_at_once_in_geminis_words(endpoint):
    endpoint.script(gemini_limit("7200s"))
    assert "is limiting calls (HTTP 429): “Quota exceeded." in check_connection(endpoint.settings).error
    assert endpoint.waits == []


@pytest.mark.parametrize(
    ("usage", "written"),
    [
        ({"completion_tokens": 50, "total_tokens": 1000}, 900),
        ({"total_tokens": 1000}, 900),
        ({"completion_tokens": 900, "total_tokens": 1000, "completion_tokens_details": {"reasoning_tokens": 850}}, 900),
        ({"completion_tokens": 50, "total_tokens": 0, "completion_tokens_details": "none"}, 50),
    ],
)
def test_thinking_is_costed_once_wherever_it_is_counted(endpoint, monkeypatch, usage, written):
    monkeypatch.setenv("HERMES_LLM_INPUT_PRICE", "0")
    monkeypatch.setenv("HERMES_LLM_OUTPUT_PRICE", "10")
    endpoint.script(with_usage(completion(READY), prompt_tokens=100, **usage))
    call = check_connection(endpoint.settings)
    assert (call.output_tokens, call.cost) == (written, written / 100_000)


def test_deepseeks_blank_replies_are_asked_again_and_counted(endpoint):
    endpoint.script(failure(400, "This response_format type is unavailable."), completion(""), completion(" \n "))
    endpoint.script(completion(READY))
    call = check_connection(endpoint.settings)
    assert (call.answer, call.input_tokens) == (json.dumps(READY), 300)
    assert endpoint.requests[-1]["response_format"] == {"type": "json_object"}


def test_blank_replies_are_not_paid_for_without_end(endpoint):
    endpoint.answer = lambda body: completion("")
    assert "an empty reply" in check_connection(endpoint.settings).error
    assert len(endpoint.requests) == asking.MAX_REPLIES


@pytest.mark.parametrize(
    ("reply", "fix"),
    [
        (gemini_error(400, "API key not valid. Please pass a valid API key."), "Check HERMES_LLM_API_KEY"),
        (gemini_error(400, "API key expired."), "Check HERMES_LLM_API_KEY"),
        (RawReply(400, {"code": "Bad argument", "error": "Incorrect API key provided."}), "Check HERMES_LLM_API_KEY"),
        (failure(400, "Your credit balance is too low.", type="invalid_request_error"), "Add credit"),
    ],
)
def test_a_bad_key_or_no_credit_sent_as_400_takes_one_request(endpoint, reply, fix):
    endpoint.answer = lambda body: reply
    error = check_connection(endpoint.settings).error
    assert (fix in error, "HTTP 400" in error, "HERMES_LLM_MODEL" in error) == (True, True, False)
    assert len(endpoint.requests) == 1


@pytest.mark.parametrize("content", ["", None, "<think>First, the"])
def test_a_reply_spent_on_reasoning_says_so(endpoint, content):
    endpoint.script(completion(content, finish_reason="length"))
    assert "still reasoning. Raise HERMES_LLM_MAX_OUTPUT_TOKENS" in check_connection(endpoint.settings).error


def test_reasoning_that_is_only_counted_is_named(endpoint):
    reply = with_usage(completion(""), prompt_tokens=100, completion_tokens=0, total_tokens=700)
    endpoint.answer = lambda body: reply
    assert "its reasoning and no answer" in check_connection(endpoint.settings).error


def test_the_default_limit_leaves_room_to_think(endpoint):
    endpoint.answer = lambda body: READY if body["max_tokens"] > 12_000 else completion("", finish_reason="length")
    assert check_connection(endpoint.settings).error == ""


def test_a_model_with_a_lower_ceiling_still_answers(endpoint):
    refusal = failure(400, "The valid range of max_tokens is [1, 8192].")
    endpoint.answer = lambda body: refusal if body.get("max_tokens", 0) > 8192 else READY
    assert (check_connection(endpoint.settings).error, len(endpoint.requests)) == ("", 2)
