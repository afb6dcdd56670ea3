import gzip
import itertools
import json
import logging
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest
from pydantic import BaseModel

from hermes_resume.engine.llm.endpoint import ask, asking, check_connection
from hermes_resume.engine.values.model import Question
from tests.conftest import wait_until
from tests.model_server import RawReply, completion, failure


class Answer(BaseModel):
    lines: list[str] = []


QUESTION = Question("write", 3, "Reword each line.", "Baked bread.", Answer)
GOOD = {"lines": ["Baked loaves."]}
TEXT = json.dumps(GOOD)
DRAFT = '{"lines": ["A draft."]}'


@pytest.fixture
def call(endpoint):
    endpoint.answer = lambda body: GOOD
    return lambda question=QUESTION: ask(endpoint.settings, question)


def test_a_call_is_recorded_with_its_cost(endpoint, call, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_INPUT_PRICE", "2")
    monkeypatch.setenv("HERMES_LLM_OUTPUT_PRICE", "10")
    endpoint.script(completion(GOOD, tokens=(1000, 300)))
    assert call().model_dump(exclude={"seconds"}, exclude_defaults=True) == {
        "purpose": "write",
        "prompt_version": 3,
        "question": QUESTION.digest,
        "model": "test-model",
        "reply": TEXT,
        "answer": TEXT,
        "input_tokens": 1000,
        "output_tokens": 300,
        "cost": 0.005,
    }
    [request] = endpoint.requests
    assert [message["content"] for message in request["messages"]] == [QUESTION.system, QUESTION.user]
    schema = request["response_format"]["json_schema"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (["lines"], False)
    assert endpoint.headers[0]["Authorization"] == f"Bearer {endpoint.key}"


@pytest.mark.parametrize("tokens", [None, (0, 0), ("many", -1), (10**30, 5)])
def test_usage_that_is_missing_or_absurd_is_unknown(endpoint, call, tokens):
    endpoint.script(completion(GOOD, tokens=tokens))
    record = call()
    assert (record.answer, record.input_tokens, record.cost, record.warning) == (TEXT, None, None, "")


def _format(body):
    return body.get("response_format", {}).get("type")


# What an endpoint refuses, how it says so, and how many requests the first call then takes.
REFUSALS = {
    "a schema": (lambda body: _format(body) == "json_schema", RawReply(400, {"error": "Bad response_format"}), 2),
    "any format": (_format, RawReply(400, {"error": "'response_format.type' must be 'text'"}), 3),
    "a format, with no reason": (_format, RawReply(400, "Bad Request"), 3),
    "a format, as a server error": (_format, failure(500, "Unknown field json_schema"), 3),
    "a format, behind a router": (
        _format,
        failure(200, "Provider returned error", code=400, metadata={"raw": "JSON mode is off"}),
        3,
    ),
    "max_tokens": (lambda body: "max_tokens" in body, failure(400, "Unsupported.", param="max_tokens"), 2),
    "any limit": (
        lambda body: "max_tokens" in body or "max_completion_tokens" in body,
        RawReply(422, {"detail": "max_tokens and max_completion_tokens are not permitted"}),
        3,
    ),
    "a limit past its context": (
        lambda body: "max_tokens" in body,
        RawReply(400, {"object": "error", "message": "Too large for a maximum context length of 4096."}),
        2,
    ),
    "temperature": (lambda body: "temperature" in body, failure(400, "Only the default 'temperature' works."), 2),
    "a system message": (lambda body: len(body["messages"]) > 1, failure(400, "System role not supported"), 2),
}


@pytest.mark.parametrize(("refuses", "refusal", "requests"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_is_worked_around_and_remembered(endpoint, call, refuses, refusal, requests):
    endpoint.answer = lambda body: refusal if refuses(body) else GOOD
    assert (call().answer, len(endpoint.requests)) == (TEXT, requests)
    assert (call().answer, len(endpoint.requests)) == (TEXT, requests + 1)
    assert endpoint.waits == []
    last = endpoint.requests[-1]
    prompt = " ".join(message["content"] for message in last["messages"])
    assert QUESTION.system in prompt
    assert ('"lines"' in prompt) == (_format(last) != "json_schema")


def test_a_reasoning_model_keeps_its_limit_and_its_schema(endpoint, call):
    endpoint.script(
        failure(400, "Use 'max_completion_tokens' in place of 'max_tokens'.", param="max_tokens"),
        failure(400, "Unsupported value.", param="temperature"),
    )
    assert call().answer == TEXT
    last = endpoint.requests[-1]
    assert (last["max_completion_tokens"], _format(last), "temperature" in last) == (16_000, "json_schema", False)


def test_refusals_that_never_end_in_an_answer_teach_nothing(endpoint, call):
    endpoint.answer = lambda body: failure(400, "No max_tokens, max_completion_tokens, temperature or system role.")
    assert "refused the request (HTTP 400)" in call().error
    assert len(endpoint.requests) == 7
    call()
    assert endpoint.requests[7] == endpoint.requests[0]


def test_an_endpoint_that_ignores_the_format_is_told_the_schema_and_both_replies_are_counted(endpoint, call):
    endpoint.answer = lambda body: completion(GOOD if '"lines"' in body["messages"][0]["content"] else "Sure!")
    record = call()
    assert (record.answer, record.input_tokens, record.output_tokens) == (TEXT, 200, 40)
    assert call().input_tokens == 100


@pytest.mark.parametrize(
    "content",
    [
        f"{DRAFT}\n</think>\n{TEXT}",
        f'<think>Perhaps {DRAFT}, or {{"lines": [</think>{TEXT}',
        f"[THINK]{DRAFT}[/THINK]{TEXT}",
        f"```json\n{TEXT}\n```",
        f'Here {{it}} is:\n```\n{TEXT}\n```\nI left out {{"notes": 1}}.',
        f"\ufeff{TEXT}",
        [{"type": "thinking", "thinking": DRAFT}, {"type": "text", "text": TEXT}],
    ],
)
def test_the_real_json_is_used(endpoint, call, content):
    endpoint.script(completion(content))
    assert (call().answer, len(endpoint.requests)) == (TEXT, 1)


def test_tags_and_fences_inside_the_answer_are_text(endpoint, call):
    answer = {"lines": ["Parsed </think> and ``` in 林's {logs}."]}
    endpoint.script(completion(answer))
    assert json.loads(call().answer) == answer


@pytest.mark.parametrize(
    "content",
    [f"<think>{DRAFT}", f"{DRAFT}</think>No.", '{"lines": 3}', '{"other": []}', TEXT[:-4], '{"' * 10**5, "[" * 10**5],
    ids=lambda content: content[:30],
)
def test_a_draft_or_the_wrong_json_is_no_answer(endpoint, call, content):
    endpoint.answer = lambda body: content
    record = call()
    assert (record.answer, record.reply, len(endpoint.requests)) == ("", content, 2)
    assert "not the JSON" in record.error


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (completion("", reasoning=DRAFT, finish_reason="length"), "reasoning. Raise HERMES_LLM_MAX_OUTPUT_TOKENS"),
        (completion(DRAFT + " Wait,", finish_reason="length"), "writing. Raise HERMES_LLM_MAX_OUTPUT_TOKENS"),
        (completion(None, reasoning_content=DRAFT), "its reasoning and no answer"),
        (completion(""), "an empty reply"),
        (completion(None, refusal="I won't."), "declined to answer: “I won't.”"),
        (completion("", finish_reason="content_filter"), "content filter"),
    ],
)
def test_a_reply_with_no_answer_is_a_named_failure_that_still_counts_its_tokens(endpoint, call, reply, words):
    endpoint.answer = lambda body: reply
    record = call()
    assert words in record.error
    assert (record.answer, record.output_tokens) == ("", 20 * len(endpoint.requests))


@pytest.mark.parametrize(("tokens", "is_cut"), [(1200, True), (2048, True), (2050, True), (2300, False), (4096, False)])
def test_a_cut_prompt_is_reported(endpoint, call, tokens, is_cut):
    endpoint.script(completion(GOOD, tokens=(tokens, 9)))
    record = call(QUESTION._replace(user="Baked bread for twelve cafes. " * 400))
    assert record.answer == TEXT
    assert (f"cut the prompt: it read {tokens} tokens" in record.warning) == is_cut


@pytest.mark.parametrize(
    "fault",
    [
        RawReply(200, {"error": {"message": "Overloaded", "code": 502}, "choices": None}),
        RawReply(200, {"error": "Overloaded", "choices": None}),
        RawReply(200, {"choices": [{"message": {"content": DRAFT}, "error": {"code": 429, "message": "Slow down"}}]}),
        completion(DRAFT, finish_reason="error"),
        failure(429, headers={"Retry-After": "soon"}),
        failure(429, headers={"Retry-After": "nan"}),
        RawReply(503, "<html>Loading</html>"),
        RawReply(200, "not gzip", {"Content-Encoding": "gzip"}),
        RawReply(0),
    ],
)
def test_a_passing_fault_is_retried_a_bounded_number_of_times(endpoint, call, fault):
    endpoint.script(fault, fault)
    assert call().answer == TEXT
    assert 0 < endpoint.waits[0] < endpoint.waits[1]
    endpoint.answer = lambda body: fault
    assert "HERMES_LLM_" in call().error
    assert len(endpoint.requests) == 3 + 1 + asking.MAX_RETRIES


def test_retry_after_is_obeyed_as_seconds_or_a_date(endpoint, call):
    date = formatdate(time.time() + 50, usegmt=True)
    endpoint.script(failure(429, headers={"Retry-After": "17"}), failure(429, headers={"Retry-After": date}))
    assert call().answer == TEXT
    assert endpoint.waits[0] == 17
    assert 17 < endpoint.waits[1] <= 50


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (failure(401), "Check HERMES_LLM_API_KEY"),
        (failure(402, "Use fewer max_tokens."), "Add credit"),
        (failure(200, code=402), "Add credit"),
        (failure(429, code="insufficient_quota"), "Add credit"),
        (failure(429, headers={"Retry-After": "3600"}), "lower HERMES_LLM_CONCURRENCY"),
        (failure(404, "No model by that name."), "“No model by that name.”. Check HERMES_LLM_MODEL"),
        (RawReply(200, "<html>A chat page</html>"), "other than a chat completion"),
        (RawReply(200, [1]), "other than a chat completion"),
        (RawReply(200, {"choices": [7]}), "other than a chat completion"),
        (RawReply(307, "", {"Location": "/v1/chat/completions"}), "redirects are not followed"),
        (RawReply(200, itertools.repeat(b" " * 65536)), "over 2 MB"),
        (RawReply(500, itertools.repeat(b" " * 65536)), "over 2 MB"),
        (RawReply(200, gzip.compress(b" " * 3_000_000), {"Content-Encoding": "gzip"}), "over 2 MB"),
    ],
)
def test_a_lasting_fault_is_named_at_once(endpoint, call, reply, words):
    endpoint.script(reply)
    assert words in call().error
    assert (len(endpoint.requests), endpoint.waits) == (1, [])


def test_a_prompt_that_cannot_fit_names_the_context(endpoint, call):
    endpoint.answer = lambda body: failure(400, "The request exceeds the available context size.")
    assert "Give the model a context of" in call().error


def test_a_server_that_is_down_is_named(call, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        monkeypatch.setenv("HERMES_LLM_BASE_URL", url)
        assert f"{url}, can't be reached" in call().error


def test_a_reply_may_take_five_minutes(endpoint, call, monkeypatch):
    real_clock = time.monotonic

    def slowly(body):
        monkeypatch.setattr(time, "monotonic", lambda: real_clock() + 300)
        return GOOD

    endpoint.answer = slowly
    record = call()
    assert (record.answer, record.seconds >= 300) == (TEXT, True)
    assert float(endpoint.headers[0]["x-stainless-read-timeout"]) > 300


def test_silence_past_the_limit_names_the_setting_and_is_not_paid_for_twice(endpoint, call, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_TIMEOUT_SECONDS", "0.2")
    endpoint.answer = lambda body: endpoint.closing.wait() and RawReply(0)
    assert "within 0.2 seconds. Raise HERMES_LLM_TIMEOUT_SECONDS" in call().error
    assert endpoint.waits == []


def test_spaces_that_keep_the_connection_open_do_not_extend_the_limit(endpoint, call, monkeypatch):
    real_clock = time.monotonic

    def spaces():
        monkeypatch.setattr(time, "monotonic", lambda: real_clock() + 601)
        yield b" "
        endpoint.closing.wait()

    endpoint.script(RawReply(200, spaces()))
    assert "within 600 seconds" in call().error


def test_calls_overlap_up_to_the_limit(endpoint, call, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_CONCURRENCY", "2")
    release = threading.Event()
    endpoint.answer = lambda body: release.wait() and GOOD
    with ThreadPoolExecutor(5) as pool:
        calls = [pool.submit(call) for _ in range(5)]
        try:
            wait_until(lambda: len(endpoint.requests) >= 2 and all(future.running() for future in calls))
            assert not asking._slots[2].acquire(blocking=False)
            assert len(endpoint.requests) == 2
        finally:
            release.set()
    assert [future.result().answer for future in calls] == [TEXT] * 5


def test_text_in_both_directions_is_made_storable(endpoint, call):
    endpoint.script(completion('\x00\ud83d {"lines": ["Ba\\u0000ked\\ud83d \\ud83c\\udf5e"]}'))
    record = call(QUESTION._replace(user="Bre\udc80ad"))
    assert json.loads(record.answer) == {"lines": ["Baked 🍞"]}
    assert record.reply.startswith(' {"lines"')
    assert endpoint.requests[0]["messages"][1]["content"] == "Bread"
    endpoint.script(failure(401, "No\x00\ud83d\nway" + "!" * 9000))
    error = call().error
    assert ("“No way!" in error, len(error) < 500) == (True, True)


@pytest.mark.parametrize(
    "echo",
    [
        lambda key: failure(401, f"Wrong key: {key}"),
        lambda key: failure(401, "." * 285 + key),
        lambda key: failure(401, f"Wrong key: {key[:12]}********{key[-4:]}."),
        lambda key: RawReply(403, json.dumps({"seen": key}).replace("/", r"\/")),
        lambda key: completion({"lines": [key]}),
        lambda key: completion(None, refusal=key),
    ],
)
def test_an_echoed_key_reaches_no_record_or_log(endpoint, call, caplog, echo):
    caplog.set_level(logging.DEBUG)
    endpoint.script(echo(endpoint.key))
    record = call().model_dump_json()
    assert "[hidden]" in record
    assert endpoint.key[:12] not in record + caplog.text


def test_a_placeholder_key_does_not_spoil_the_answer(endpoint, call, monkeypatch):
    monkeypatch.setenv("HERMES_LLM_API_KEY", "loaves")
    endpoint.script(failure(401, "Wrong key loaves"))
    assert "Wrong key [hidden]" in call().error
    assert call().answer == TEXT


def test_the_connection_check_asks_a_real_question(endpoint):
    assert check_connection(endpoint.settings).answer == '{"ready": true}'


def test_the_connection_check_does_not_blame_the_setting_for_its_own_limit(endpoint, monkeypatch):
    monkeypatch.setattr(asking, "_CHECK_SECONDS", 0.1)
    endpoint.answer = lambda body: endpoint.closing.wait() and RawReply(0)
    assert "didn't answer a short test in 0.1 seconds" in check_connection(endpoint.settings).error


def test_the_client_is_not_imported_until_a_call_is_made():
    code = "import sys, hermes_resume.engine.llm.endpoint as e; e.configured_model(); sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
