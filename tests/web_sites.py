"""Outside web sites, played by one loopback server. No other address is looked up or connected to."""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from requests_hardened import ip_filter_adapter

from hermes_resume.jobs import fetching
from hermes_resume.jobs.boards import services

LOOPBACK = "127.0.0.1"
# This name stands for a public site. Any other resolves to the same server and meets the real address filter.
PUBLIC = "jobs.test"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.headers = self.headers
        page = self.server.pages.get(self.path) or self.server.pages.get(urlsplit(self.path).path)
        with suppress(OSError):
            page(self) if page else self.answer(b"", 404)

    def answer(self, body, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Sites(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), Handler)
        self.pages, self.asked = {}, []
        self.tls = None

    def get_request(self):
        connection, address = super().get_request()
        return self.tls.wrap_socket(connection, server_side=True) if self.tls else connection, address

    def url(self, path, host=PUBLIC):
        return f"{'https' if self.tls else 'http'}://{host}:{self.server_port}{path}"

    def serve(self, path, body="", status=200, **headers):
        """A board's API is served under its host's name, as in /api.lever.co/v0/postings/NAME."""
        text = json.dumps(body) if isinstance(body, dict | list) else body
        content = text.encode() if isinstance(text, str) else text
        self.pages[path] = lambda handler: handler.answer(content, status, **headers)
        return self.url(path)


@contextmanager
def playing_sites(monkeypatch):
    server = Sites()
    real_filter = ip_filter_adapter.filter_host

    def resolve(host, port, *args, **kwargs):
        assert port == server.server_port, "Only the test's own server may be reached."
        return [(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP, "", (LOOPBACK, port))]

    def filter_host(host, port, *, allow_loopback):
        return real_filter(host, port, allow_loopback=allow_loopback or host == PUBLIC)

    def fetch_api(url, **limits):
        return fetching.fetch(server.url(url.removeprefix("https:/")), **limits)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(ip_filter_adapter, "filter_host", filter_host)
    monkeypatch.setattr(services, "fetch", fetch_api)
    with running(server):
        yield server


@contextmanager
def running(server):
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def sites(monkeypatch):
    with playing_sites(monkeypatch) as server:
        yield server
