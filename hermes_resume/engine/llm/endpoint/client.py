"""One request through the `openai` client. Importing this is slow, so only a call does it."""

import ipaddress
import time
from typing import Any, cast
from urllib.parse import urlsplit

import httpx2
import openai
from pydantic import BaseModel

from hermes_resume.engine.llm.endpoint.environment import Access
from hermes_resume.engine.llm.endpoint.replies import HttpReply
from pool.errors import UserError

MAX_REPLY_BYTES = 2_000_000
_CONNECT_SECONDS = 10


class _Client(openai.OpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """The usual ones include OPENAI_ORG_ID, OPENAI_PROJECT_ID and OPENAI_CUSTOM_HEADERS, meant for other tools."""
        return {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "hermes-resume"}


class _BoundedHttp(httpx2.Client):
    """The usual client reads a reply of any size, and starts its timeout again with each byte that arrives."""

    def __init__(self, base_url: str, seconds: float) -> None:
        try:
            # A proxy from the environment must not be handed what was meant to stay on this machine.
            super().__init__(trust_env=not _is_loopback(base_url))
        except (ImportError, OSError, ValueError, httpx2.InvalidURL):
            raise UserError(
                "The model can't be called with this machine's network settings. HTTPS_PROXY, HTTP_PROXY and "
                "ALL_PROXY must be http:// or https:// addresses, and SSL_CERT_FILE must be a file of certificates."
            ) from None
        self._deadline = time.monotonic() + seconds

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        # A redirect would send the candidate's facts to an address that nobody configured.
        response = super().send(request, stream=True, follow_redirects=False)
        content = bytearray()
        try:
            for chunk in response.iter_bytes():
                content += chunk
                if len(content) > MAX_REPLY_BYTES:
                    raise UserError(
                        f"The endpoint's reply is over {MAX_REPLY_BYTES // 10**6} MB. "
                        "Check HERMES_LLM_BASE_URL, or lower HERMES_LLM_MAX_OUTPUT_TOKENS."
                    )
                if time.monotonic() > self._deadline:
                    raise TimeoutError
        finally:
            response.close()
        headers = [(name, value) for name, value in response.headers.raw if name.lower() == b"retry-after"]
        return httpx2.Response(response.status_code, headers=headers, content=bytes(content), request=request)


def strict_schema(answer_type: type[BaseModel]) -> dict[str, Any]:
    """The schema as OpenAI's strict mode wants it: every field required, and no others allowed."""
    return cast(dict[str, Any], openai.pydantic_function_tool(answer_type)["function"]["parameters"])


def post(access: Access, body: dict[str, Any], seconds: float) -> HttpReply:
    """Raises TimeoutError after `seconds`, ConnectionError with no reply, and UserError for one that is too big."""
    client = _Client(
        base_url=access.base_url,
        # The client insists on a key and would look for OPENAI_API_KEY. The header below takes its place.
        api_key="unused",
        max_retries=0,
        timeout=httpx2.Timeout(seconds, connect=min(seconds, _CONNECT_SECONDS)),
        http_client=_BoundedHttp(access.base_url, seconds),
    )
    with client:
        try:
            response = client.chat.completions.with_raw_response.create(
                **body, extra_headers={"Authorization": access.authorization or openai.omit}
            ).http_response
        except openai.APIStatusError as error:
            response = error.response
        except openai.APIConnectionError as error:
            if isinstance(error.__cause__, httpx2.ReadTimeout | httpx2.WriteTimeout):
                raise TimeoutError from None
            raise ConnectionError(str(error.__cause__ or error)) from None
    return HttpReply(response.status_code, response.text, response.headers.get("retry-after", ""))


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
