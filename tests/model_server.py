"""An OpenAI-compatible endpoint on loopback, for the real client to talk to."""

import contextlib
import json
import re
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from hermes_resume.engine.llm.endpoint import asking, configured_model

KEY = "sk-fictional/0123456789abcdef"


class RawReply(NamedTuple):
    """`body` is JSON, text, bytes, or an iterator of bytes to send piece by piece. Status 0 hangs up."""

    status: int = 200
    body: object = ""
    headers: dict = {}


def completion(content, *, finish_reason="stop", tokens=(100, 20), **message):
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": json.dumps(content) if isinstance(content, dict) else content},
    }
    choice["message"] |= message
    usage = tokens and {"prompt_tokens": tokens[0], "completion_tokens": tokens[1]}
    return RawReply(200, {"object": "chat.completion", "choices": [choice], "usage": usage})


def failure(status, message="It went wrong.", headers=None, **fields):
    return RawReply(status, {"error": {"message": message, **fields}}, headers or {})


def count_tokens(text):
    return max(len(text) // 4, len(re.findall(r"\d{1,3}|[^\W\d_]+|[^\w\s]+", text)))


class ModelServer(ThreadingHTTPServer):
    """`answer` takes a request's body and gives the content as a dict or text, or else a whole RawReply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.key = KEY
        self.answer = lambda body: {"ready": True}
        self.requests = []
        self.headers = []
        # The pauses that the client would have made between retries.
        self.waits = []
        self.closing = threading.Event()
        self._scripted = []

    @property
    def settings(self):
        return configured_model()

    def script(self, *raw_replies):
        self._scripted += raw_replies

    def reply_to(self, body):
        answer = self._scripted.pop(0) if self._scripted else self.answer(body)
        if isinstance(answer, RawReply):
            return answer
        content = answer if isinstance(answer, str) else json.dumps(answer)
        prompt = "\n".join(message["content"] for message in body["messages"])
        return completion(content, tokens=(count_tokens(prompt), count_tokens(content)))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(body)
        self.server.headers.append(self.headers)
        reply = self.server.reply_to(body) if self.path == "/v1/chat/completions" else RawReply(404, "Not found")
        if reply.status:
            # The client hangs up on a reply that is too slow or too big.
            with contextlib.suppress(ConnectionError):
                self._send(reply)

    def _send(self, reply):
        self.send_response(reply.status)
        for name, value in {"Content-Type": "application/json", **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        body = json.dumps(reply.body) if isinstance(reply.body, dict | list) else reply.body
        for piece in body if isinstance(body, Iterator) else [body]:
            self.wfile.write(piece.encode() if isinstance(piece, str) else piece)

    def log_message(self, *args):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    """A running ModelServer that HERMES_LLM_* point to. Retries in this process don't wait."""
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        monkeypatch.setenv("HERMES_LLM_MODEL", "test-model")
        monkeypatch.setenv("HERMES_LLM_BASE_URL", server.url)
        monkeypatch.setenv("HERMES_LLM_API_KEY", KEY)
        monkeypatch.setattr(asking, "_sleep", server.waits.append)
        # An earlier test's server may have had the same port.
        monkeypatch.setattr(asking, "_dialects", {})
        yield server
        server.closing.set()
        server.shutdown()
