"""Reads an HTTP reply as a completion or a failure. Endpoints differ in nearly every field, so little is required."""

import json
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field, OnErrorOmit, ValidationError, WrapValidator


class Reply(NamedTuple):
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


class _Usage(BaseModel):
    prompt_tokens: _Count = None
    completion_tokens: _Count = None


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


def read_reply(reply: Reply) -> Completion | Failure:
    try:
        data = json.loads(reply.body, strict=False)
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
        has_reasoning=bool(choice.message.reasoning or choice.message.reasoning_content),
        # No prompt is empty, so a zero means that the endpoint doesn't count.
        input_tokens=usage.prompt_tokens or None,
        output_tokens=usage.completion_tokens if usage.prompt_tokens else None,
    )


def _failure(reply: Reply, error: Any, *, is_error: bool) -> Failure:
    fields = error if isinstance(error, dict) else {"message": error}
    message = str(fields.get("message") or fields.get("detail") or reply.body)
    # OpenRouter says "Provider returned error", and keeps the provider's own words here.
    if isinstance(metadata := fields.get("metadata"), dict) and metadata.get("raw"):
        message += f": {metadata['raw']}"
    status, code = reply.status, str(fields.get("code") or "")
    if status < 300 and is_error:
        # OpenRouter sends its 200 before the model runs, so a later error has its status in the body.
        status = int(code) if code in map(str, range(400, 600)) else 502
    return Failure(status, message, code, str(fields.get("param") or ""), reply.retry_after)
