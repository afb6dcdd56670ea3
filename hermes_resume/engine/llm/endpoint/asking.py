"""Asks one question, with a bounded number of requests, and makes the record of it."""

import email.utils
import random
import threading
import time
from typing import Any

from pydantic import BaseModel

from hermes_resume.engine.llm.endpoint import explanations
from hermes_resume.engine.llm.endpoint.answers import find_answer
from hermes_resume.engine.llm.endpoint.cleaning import Cleaner
from hermes_resume.engine.llm.endpoint.dialects import Dialect
from hermes_resume.engine.llm.endpoint.environment import Access, access_for, calls_at_once
from hermes_resume.engine.llm.endpoint.replies import Completion, Failure, read_reply
from hermes_resume.engine.values.model import ModelCall, ModelSettings, Question
from pool.errors import UserError

MAX_RETRIES = 3
MAX_REPLIES = 3
_LONGEST_WAIT_SECONDS = 60
# Long enough for a local server to load its model.
_CHECK_SECONDS = 120

# By address and model, for as long as the process lives.
_dialects: dict[tuple[str, str], Dialect] = {}
_slots: dict[int, threading.Semaphore] = {}
_sleep = time.sleep


class _Ready(BaseModel):
    ready: bool


def ask(settings: ModelSettings, question: Question) -> ModelCall:
    """Thread-safe. A fault of the endpoint or of its settings is the record's `error`, and is never raised."""
    record = ModelCall(
        purpose=question.purpose, prompt_version=question.prompt_version, question=question.digest, model=settings.model
    )
    try:
        access, limit = access_for(settings), calls_at_once()
    except UserError as error:
        return record.model_copy(update={"error": str(error)})
    with _slots.setdefault(limit, threading.Semaphore(limit)):
        return record.model_copy(update=_Exchange(settings, question, access).carry_out())


def check_connection(settings: ModelSettings) -> ModelCall:
    """A tiny real question, since a list of models proves neither the key's credit nor that JSON comes back."""
    question = Question("check", 1, "You answer in JSON.", 'Reply with {"ready": true}.', _Ready)
    brief = settings.model_copy(update={"timeout_seconds": min(settings.timeout_seconds, _CHECK_SECONDS)})
    call = ask(brief, question)
    if brief != settings and call.error == explanations.explain_timeout(brief):
        # The limit was the test's own, so raising the setting would not help.
        error = f"The model didn't answer a short test in {_CHECK_SECONDS} seconds. Try again when its server is idle."
        return call.model_copy(update={"error": error})
    return call


class _Exchange:
    """The requests for one question. They share one time limit and one allowance of retries."""

    def __init__(self, settings: ModelSettings, question: Question, access: Access) -> None:
        from hermes_resume.engine.llm.endpoint import client

        self.settings, self.question, self.access = settings, question, access
        self.post = client.post
        self.schema = client.strict_schema(question.answer_type)
        self.cleaner = Cleaner(access.secrets)
        self.dialect = _dialects.get((access.base_url, settings.model), Dialect())
        self.completions: list[Completion] = []
        self.retries = 0
        self.started = time.monotonic()

    def carry_out(self) -> dict[str, Any]:
        """The fields of the record. Tokens are counted even when the answer was of no use."""
        try:
            fields: dict[str, Any] = {"answer": self._answer()}
        except UserError as error:
            fields = {"error": str(error)}
        except TimeoutError:
            fields = {"error": explanations.explain_timeout(self.settings)}
        fields["seconds"] = round(time.monotonic() - self.started, 3)
        if self.completions:
            last = self.completions[-1]
            prompt = f"{self.question.system}\n{self.question.user}"
            fields["reply"] = self.cleaner.text(last.content)
            fields["warning"] = explanations.cut_prompt_warning(prompt, last.input_tokens)
            fields |= _usage(self.completions, self.settings)
            if self.question.is_optional and (fault := fields.pop("error", "")):
                fields["warning"] = f"The reply to the “{self.question.purpose}” call was left unused. {fault}"
        return fields

    def _answer(self) -> str:
        while True:
            completion = self._complete()
            self.completions.append(completion)
            _dialects[self.access.base_url, self.settings.model] = self.dialect
            if unfinished := explanations.explain_unfinished(completion, self.settings, self.cleaner):
                raise UserError(unfinished)
            if answer := find_answer(completion.content, self.question.answer_type, self.cleaner):
                return answer
            if not self.dialect.schema_in_prompt:
                # Some endpoints accept `response_format` and ignore it, so the model has not seen the schema yet.
                self.dialect = self.dialect._replace(schema_in_prompt=True)
            # DeepSeek's JSON mode sends a blank reply now and then. Each is paid for, so few are put up with.
            elif completion.content.strip() or len(self.completions) == MAX_REPLIES:
                raise UserError(explanations.explain_no_answer(completion))

    def _complete(self) -> Completion:
        while isinstance(result := self._request(), Failure):
            if plainer := self.dialect.after(result):
                self.dialect = plainer
            elif (wait := self._wait_before_retry(result)) is not None:
                self.retries += 1
                _sleep(wait)
            else:
                raise UserError(explanations.explain_failure(result, self.access.base_url, self.cleaner))
        return result

    def _request(self) -> Completion | Failure:
        if (seconds := self._seconds_left()) <= 0:
            raise TimeoutError
        body = self.dialect.request(self.settings, self.question, self.schema)
        try:
            # JSON in UTF-8 can't carry the lone surrogates that a scraped posting may hold.
            return read_reply(self.post(self.access, Cleaner(()).value(body), seconds))
        except ConnectionError as error:
            return Failure(explanations.UNREACHABLE, str(error))

    def _wait_before_retry(self, failure: Failure) -> float | None:
        may_pass = failure.status in {explanations.UNREACHABLE, 408, 409, 429} or failure.status >= 500
        if not may_pass or failure.status_meant or self.retries == MAX_RETRIES:
            return None
        # The random part keeps calls that failed together from returning together.
        wait = max(_asked_wait(failure.retry_after), 2.0**self.retries * random.uniform(0.75, 1))
        return wait if wait <= _LONGEST_WAIT_SECONDS and wait < self._seconds_left() else None

    def _seconds_left(self) -> float:
        return self.started + self.settings.timeout_seconds - time.monotonic()


def _asked_wait(retry_after: str) -> float:
    """Retry-After holds either seconds or a date."""
    try:
        return max(0, float(retry_after))
    except ValueError:
        pass
    try:
        return email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0


def _usage(completions: list[Completion], settings: ModelSettings) -> dict[str, float]:
    if any(completion.input_tokens is None or completion.output_tokens is None for completion in completions):
        return {}
    read = sum(completion.input_tokens or 0 for completion in completions)
    written = sum(completion.output_tokens or 0 for completion in completions)
    usage: dict[str, float] = {"input_tokens": read, "output_tokens": written}
    if settings.input_price is not None and settings.output_price is not None:
        usage["cost"] = (read * settings.input_price + written * settings.output_price) / 1_000_000
    return usage
