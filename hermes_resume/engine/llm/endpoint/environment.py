"""The HERMES_LLM_* variables. No message quotes a value, since a key may have been pasted into any of them."""

import base64
import os
from dataclasses import dataclass, field
from typing import Annotated
from urllib.parse import SplitResult, unquote, urlsplit

from pydantic import AfterValidator, Field, HttpUrl, ValidationError

from hermes_resume.engine.claims.entailment import has_entailment
from hermes_resume.engine.values.model import ModelSettings
from pool.errors import UserError
from pool.schema.base import Value

_PREFIX = "HERMES_LLM_"
_OPENAI_URL = "https://api.openai.com/v1"


def _plain_address(text: str) -> str:
    HttpUrl(text)
    url = urlsplit(text)
    # An "@" after the host is the end of a password that held an unescaped "/".
    if not url.hostname or url.query or url.fragment or "@" in url.path or " " in text or not text.isprintable():
        raise ValueError("Not a plain address.")
    return text


_Price = Annotated[float | None, Field(ge=0, allow_inf_nan=False, description="a number such as 0.15, with no sign")]


class _Variables(Value):
    model: str = Field("", pattern=r"^\PC{1,200}$", description="a model's name")
    base_url: Annotated[str, AfterValidator(_plain_address)] = Field(
        "", repr=False, description="an address such as http://localhost:11434/v1, with no ? or # part"
    )
    api_key: str = Field("", repr=False, pattern=r"^[!-~]+$", description="the key alone, in ASCII with no spaces")
    timeout_seconds: float = Field(600, gt=0, le=86_400, description="a number above 0, up to 86400")
    max_output_tokens: int = Field(16_000, gt=0, le=200_000, description="a whole number from 1 to 200000")
    concurrency: int = Field(4, gt=0, le=64, description="a whole number from 1 to 64")
    second_opinion: bool = Field(True, description="true or false")
    input_price: _Price = None
    output_price: _Price = None


@dataclass(frozen=True)
class Access:
    """Where calls go, and the credentials that belong to that address."""

    base_url: str
    authorization: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)


def configured_model() -> ModelSettings | None:
    if not os.environ.get(f"{_PREFIX}MODEL", "").strip():
        return None
    variables = _read_variables()
    pinned = variables.model_dump(exclude={"api_key", "base_url", "concurrency"})
    return ModelSettings(
        base_url=_without_credentials(urlsplit(variables.base_url)), entailment=has_entailment(), **pinned
    )


def calls_at_once() -> int:
    return _read_variables().concurrency


def access_for(settings: ModelSettings) -> Access:
    """A run pins its endpoint, but only the one that is configured now may be sent anything."""
    variables = _read_variables()
    if not variables.model:
        raise UserError("This run uses a model, but HERMES_LLM_MODEL is not set here. Set it, or run without a model.")
    url = urlsplit(variables.base_url)
    base_url = _without_credentials(url) or _OPENAI_URL
    if base_url != (pinned := settings.base_url or _OPENAI_URL):
        raise UserError(
            f"This run was queued for {pinned}, but HERMES_LLM_BASE_URL now means {base_url}, so nothing was sent. "
            "Run it again to use the new endpoint."
        )
    if url.username or url.password:
        user, password = unquote(url.username or ""), unquote(url.password or "")
        token = base64.b64encode(f"{user}:{password}".encode()).decode()
        return Access(base_url, f"Basic {token}", (token, password or user))
    if variables.api_key:
        return Access(base_url, f"Bearer {variables.api_key}", (variables.api_key,))
    if base_url == _OPENAI_URL:
        raise UserError(
            "Set HERMES_LLM_API_KEY to use OpenAI, or HERMES_LLM_BASE_URL to use another endpoint. "
            "OPENAI_API_KEY is never read."
        )
    return Access(base_url, "", ())


def _read_variables() -> _Variables:
    given = {
        name.removeprefix(_PREFIX).lower(): value.strip()
        for name, value in os.environ.items()
        if name.startswith(_PREFIX) and value.strip()
    }
    try:
        variables = _Variables.model_validate(given)
    except ValidationError as error:
        raise UserError(" ".join(_advice(str(problem["loc"][0])) for problem in error.errors())) from None
    if (variables.input_price is None) != (variables.output_price is None):
        raise UserError("Set both HERMES_LLM_INPUT_PRICE and HERMES_LLM_OUTPUT_PRICE, or neither.")
    if variables.api_key and "@" in variables.base_url:
        raise UserError("A request can carry HERMES_LLM_API_KEY or the password in HERMES_LLM_BASE_URL. Remove one.")
    return variables


def _advice(name: str) -> str:
    if known := _Variables.model_fields.get(name):
        return f"{_PREFIX}{name.upper()} must be {known.description}."
    # Ignoring a misspelt HERMES_LLM_BASE_URL would send the key and the facts to OpenAI.
    names = ", ".join(_Variables.model_fields).upper()
    return f"{_PREFIX}{name.upper()} is not a setting. After {_PREFIX} comes one of {names}."


def _without_credentials(url: SplitResult) -> str:
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    return url._replace(netloc=url.netloc.rpartition("@")[2].lower(), path=path).geturl()
