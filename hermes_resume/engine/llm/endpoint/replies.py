"""Reads an HTTP reply as a completion or a failure. Endpoints differ in nearly every field, so little is required."""

import json
import re
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field, OnErrorOmit, ValidationError, WrapValidator

# Gemini and xAI refuse a key, and Anthropic an empty account, with the status of a malformed request.
_MEANT_BY_400 = {
    401: re.compile(r"api.key.(?:not valid|not found|invalid|expired)|(?:valid|incorrect) api.key", re.IGNORECASE),
    402: re.compile(r"credit balance|insufficient.(?:balance|credit|funds|quota)|billing.hard.limit", re.IGNORECASE),
}


class HttpReply(NamedTuple):
    status: int
    body: str
    retry_after: str = ""


class Failure(NamedTuple):
    """`status` is 200 when the reply claimed success and was no completion."""

    status: int
    message: str
    code: str = ""
    # The request's parameter at fault, where the endpoint says.
    parameter: str = ""
    retry_after: str = ""
    # 401 or 402, where the key or its credit is at fault and `status` says otherwise. No other request would help.
    status_meant: int | None = None


class Completion(NamedTuple):
    content: str
    finish_reason: str
    refusal: str
    has_reasoning: bool
    input_tokens: int | None
    output_tokens: int | None


def _none_if_invalid(value: Any, validate: Any) -> Any:
    try:
        return validate(value)
    except ValidationError:
        return None


def _joined_parts(content: Any) -> Any:
    if not isinstance(content, list):
        return content
    return "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))


_Lenient = WrapValidator(_none_if_invalid)
_Count = Annotated[int | None, Field(ge=0, lt=2**31), _Lenient]


class _OutputDetails(BaseModel):
    reasoning_tokens: _Count = None


class _Usage(BaseModel):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None
    total_tokens: _Count = None
    completion_tokens_details: Annotated[_OutputDetails | None, _Lenient] = None

    @property
    def output_tokens(self) -> int | None:
        """Gemini bills its thinking as output, but counts it only in the total."""
        beyond_prompt = (self.total_tokens or 0) - (self.prompt_tokens or 0)
        return beyond_prompt if beyond_prompt > (self.completion_tokens or 0) else self.completion_tokens

    @property
    def shows_reasoning(self) -> bool:
        """OpenAI and Gemini keep the reasoning itself back."""
        details = self.completion_tokens_details or _OutputDetails()
        return bool(details.reasoning_tokens) or (self.output_tokens or 0) > (self.completion_tokens or 0)


class _Message(BaseModel):
    content: Annotated[str | None, BeforeValidator(_joined_parts)] = None
    refusal: Annotated[str | None, _Lenient] = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: Annotated[str | None, _Lenient] = None
    error: Any = None


class _Body(BaseModel):
    choices: Annotated[list[OnErrorOmit[_Choice]] | None, _Lenient] = None
    usage: Annotated[_Usage | None, _Lenient] = None
    error: Any = None


def read_reply(reply: HttpReply) -> Completion | Failure:
    try:
        data = json.loads(reply.body, strict=False)
        if isinstance(data, list) and len(data) == 1:
            # Gemini wraps an error in an array.
            data = data[0]
        body = _Body.model_validate(data)
    except (ValueError, RecursionError):
        return Failure(reply.status, reply.body, retry_after=reply.retry_after)
    choice = body.choices[0] if body.choices else None
    if error := body.error or (choice and choice.error):
        return _failure(reply, error, is_error=True)
    if choice is None or reply.status >= 300:
        return _failure(reply, data, is_error=False)
    if choice.finish_reason == "error":
        return Failure(502, "The model stopped with an error.")
    usage = body.usage or _Usage()
    return Completion(
        content=choice.message.content or "",
        finish_reason=choice.finish_reason or "",
        refusal=choice.message.refusal or "",
        has_reasoning=bool(choice.message.reasoning or choice.message.reasoning_content) or usage.shows_reasoning,
        # No prompt is empty, so a zero means that the endpoint doesn't count.
        input_tokens=usage.prompt_tokens or None,
        output_tokens=usage.output_tokens if usage.prompt_tokens else None,
    )


def _failure(reply: HttpReply, error: Any, *, is_error: bool) -> Failure:
    fields = error if isinstance(error, dict) else {"message": error}
    message = str(fields.get("message") or fields.get("detail") or reply.body)
    # OpenRouter says "Provider returned error", and keeps the provider's own words here.
    if isinstance(metadata := fields.get("metadata"), dict) and metadata.get("raw"):
        message += f": {metadata['raw']}"
    status, code = reply.status, str(fields.get("code") or "")
    if status < 300 and is_error:
        # OpenRouter sends its 200 before the model runs, so a later error has its status in the body.
        status = int(code) if code in map(str, range(400, 600)) else 502
    if status == 400:
        status_meant = next((meant for meant, said in _MEANT_BY_400.items() if said.search(f"{code} {message}")), None)
    else:
        # OpenAI reports an empty account as 429, though no wait will help.
        status_meant = 402 if code == "insufficient_quota" else None
    retry_after = reply.retry_after or _retry_delay(fields.get("details"))
    return Failure(status, message, code, str(fields.get("param") or ""), retry_after, status_meant)


def _retry_delay(details: Any) -> str:
    """Gemini sends no Retry-After. One of its error's details holds a delay such as "17s"."""
    delays = (item.get("retryDelay") for item in details if isinstance(item, dict)) if isinstance(details, list) else ()
    return next((str(delay).removesuffix("s") for delay in delays if delay), "")
