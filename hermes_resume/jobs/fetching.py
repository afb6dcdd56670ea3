"""Getting a public web address, within limits of time, size and redirects."""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from requests_hardened.ip_filter import InvalidIPAddress
from requests_hardened.ip_filter_adapter import IPFilterAdapter
from w3lib.encoding import html_to_unicode

from pool.errors import UserError

MAX_REDIRECTS = 5
MAX_LINK_LENGTH = 2000
_HEADERS = {
    "User-Agent": "HermesResume (self-hosted job reader)",
    "Accept": "text/html, application/json;q=0.9, */*;q=0.5",
    "Accept-Encoding": "gzip, deflate",
}


class FetchError(UserError):
    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Fetched:
    # Where the redirects ended.
    url: str
    content: bytes
    content_type: str

    @property
    def media_type(self) -> str:
        return self.content_type.partition(";")[0].strip().lower()

    @property
    def text(self) -> str:
        """As a browser decodes it."""
        return html_to_unicode(self.content_type, self.content)[1]


def fetch(url: str, *, megabytes: int, seconds: float) -> Fetched:
    """`megabytes` counts after decompression, and `seconds` covers every hop."""
    deadline = time.monotonic() + seconds
    too_slow = FetchError(f"The site took more than {seconds:.0f} seconds to answer.")
    try:
        fetched = _follow(url, megabytes, deadline)
    except InvalidIPAddress:
        raise FetchError("That link leads to a private network address, which is never fetched.") from None
    except ValueError:
        raise FetchError("That link, or one that it redirects to, isn't a valid web address.") from None
    except (OSError, urllib3.exceptions.HTTPError) as error:
        if time.monotonic() >= deadline:
            raise too_slow from None
        if isinstance(error, requests.exceptions.SSLError):
            raise FetchError("The site's certificate can't be trusted, or its secure connection failed.") from None
        raise FetchError("The site couldn't be reached, or its answer broke off.") from None
    # A reply of no stated length that was cut off at the deadline looks whole.
    if time.monotonic() >= deadline:
        raise too_slow
    return fetched


def _follow(url: str, megabytes: int, deadline: float) -> Fetched:
    for _ in range(MAX_REDIRECTS + 1):
        with _get(url, deadline) as reply:
            if not reply.is_redirect:
                return _read(url, reply, megabytes)
            # Headers are read as Latin-1, but sites write addresses in UTF-8.
            url = urljoin(url, reply.headers["Location"].encode("latin-1").decode())
    raise FetchError(f"The link redirects more than {MAX_REDIRECTS} times.")


@contextmanager
def _get(url: str, deadline: float) -> Iterator[requests.Response]:
    """With no session: one would read a redirect's body whole, and take proxies and passwords from the environment."""
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https"):
        raise FetchError("Only http and https links are fetched.")
    if "@" in parts.netloc:
        raise FetchError("A link with a user name or password in it isn't fetched.")
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    request = requests.Request("GET", url, headers=_HEADERS).prepare()
    with (
        closing(_TimedAdapter(parts.scheme == "https", deadline)) as adapter,
        adapter.send(request, stream=True, timeout=seconds) as reply,
    ):
        yield reply


def _read(url: str, reply: requests.Response, megabytes: int) -> Fetched:
    if reply.status_code != 200:
        raise FetchError(f"The site answered with status {reply.status_code}.", reply.status_code)
    content = bytearray()
    for chunk in reply.iter_content(2**16):
        content += chunk
        if len(content) > megabytes * 2**20:
            raise FetchError(f"The site's answer is larger than {megabytes} MB.")
    return Fetched(url, bytes(content), reply.headers.get("Content-Type") or "text/html")


class _TimedAdapter(IPFilterAdapter):  # type: ignore[misc]
    """Hangs up at the deadline. A socket's own timeout starts again with every byte that arrives."""

    def __init__(self, is_https: bool, deadline: float) -> None:
        super().__init__(is_https_proto=is_https)
        self._deadline = deadline
        self._watched: list[tuple[threading.Timer, socket.socket]] = []

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        watch = self._watch

        class WatchedConnection(pool.ConnectionCls):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                return watch(super()._new_conn())

        pool.ConnectionCls = WatchedConnection
        return pool

    def _watch(self, connection: socket.socket) -> socket.socket:
        # TLS takes the socket over, but a duplicate still reaches the same connection.
        duplicate = connection.dup()
        timer = threading.Timer(self._deadline - time.monotonic(), _hang_up, [duplicate])
        timer.daemon = True
        timer.start()
        self._watched.append((timer, duplicate))
        return connection

    def close(self) -> None:
        for timer, duplicate in self._watched:
            timer.cancel()
            timer.join()
            duplicate.close()
        super().close()


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
