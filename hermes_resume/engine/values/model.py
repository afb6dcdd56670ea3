"""What passes between the engine and a language model. The engine asks questions; its caller makes the calls."""

import hashlib
from typing import NamedTuple

from pydantic import BaseModel

from pool.schema.base import Value


class ModelSettings(Value):
    """What a run pins about its model. The key is never part of it."""

    model: str
    # Empty for OpenAI itself.
    base_url: str = ""
    timeout_seconds: float = 600
    # A reasoning model's thinking counts toward it.
    max_output_tokens: int = 16_000
    # Whether a second call, or the local entailment model in its place, may clear lines that rules can't.
    second_opinion: bool = True
    entailment: bool = False
    # For a million tokens, in any one currency.
    input_price: float | None = None
    output_price: float | None = None


class Question(NamedTuple):
    purpose: str
    # Raised whenever the prompt's wording changes.
    prompt_version: int
    system: str
    user: str
    answer_type: type[BaseModel]
    # The work can do without its answer, so a reply of no use is a warning and no error.
    is_optional: bool = False

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self[:4]).encode()).hexdigest()


class ModelCall(Value):
    """The record of one question and its reply, from which a run is replayed or recovered."""

    purpose: str
    prompt_version: int
    # The digest of the question.
    question: str
    model: str
    # The text as the endpoint sent it.
    reply: str = ""
    # The JSON in the reply, valid for the question's `answer_type`. Empty after an `error` or a useless reply.
    answer: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float = 0
    cost: float | None = None
    # Something that the reviewer should know, such as a prompt that the endpoint cut short.
    warning: str = ""
    error: str = ""
    # Taken from an earlier run's record, so nothing was paid for it again.
    reused: bool = False
