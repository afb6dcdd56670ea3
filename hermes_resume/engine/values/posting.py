from collections.abc import Mapping
from datetime import date
from hashlib import sha256
from itertools import accumulate
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator, model_validator
from pydantic.json_schema import SkipJsonSchema

from hermes_resume.engine.values.nested_posting import flattened
from pool.schema.base import one_line

MAX_POSTING_LENGTH = 200_000
EMPTY_PAGE = "This page holds no job description, as happens when a script draws it. Open it and paste its text."
# Beside a script, this few words are a page's title and "Loading…".
_PLACEHOLDER_LENGTH = 60


def is_empty_page(source: str) -> bool:
    if "<" not in source:
        return False
    # Imported late, because the readers import this module.
    from hermes_resume.engine.posting.markup import plain_lines

    enough = _PLACEHOLDER_LENGTH if "<script" in source.lower() else 1
    return all(length < enough for length in accumulate(len(line.text) for line in plain_lines(source)))


def _as_label(value: Any) -> Any:
    if value is None:
        return ""
    return one_line(value) if isinstance(value, str) else value


Label = Annotated[str, StringConstraints(max_length=2000), BeforeValidator(_as_label)]
# Kept beside a posting, and never a reason to refuse it.
_Aside = Annotated[
    str,
    BeforeValidator(
        lambda sent: sent if isinstance(sent, str) and sent.isascii() and len(sent) <= MAX_POSTING_LENGTH else ""
    ),
]


class Posting(BaseModel):
    """A job description as clients send it. Scrapers add keys of their own, which are ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore", coerce_numbers_to_str=True)

    job_description: Annotated[str, StringConstraints(max_length=MAX_POSTING_LENGTH)]
    company_name: Label = ""
    title: Label = ""
    location: Label = ""
    source: Label = ""
    source_url: Label = ""
    external_job_id: Label = ""
    # The key that it had before a person corrected it or its employer edited it.
    first_key: SkipJsonSchema[Label] = Field(default="", exclude_if=lambda key: not key)
    # The last day to apply, as YYYY-MM-DD, where a page gives one.
    valid_through: SkipJsonSchema[_Aside] = Field(default="", exclude_if=lambda day: not day)
    # A scraper's nested body as JSON, which the agents that go with it read their fields from.
    nested_body: SkipJsonSchema[_Aside] = Field(default="", exclude_if=lambda body: not body)
    # The names of the fields that a person emptied, which are therefore not read from the text.
    emptied: SkipJsonSchema[_Aside] = Field(default="", exclude_if=lambda names: not names)

    @property
    def key(self) -> str:
        """What a lesson names it by. It is the same in a file, in the database and in a scenario."""
        parts = (self.company_name, self.title, self.location, self.job_description)
        return self.first_key or sha256(repr(parts).encode()).hexdigest()[:16]

    def has_expired(self, today: date) -> bool:
        try:
            return date.fromisoformat(self.valid_through) < today
        except ValueError:
            return False

    def corrected(self, corrections: Mapping[str, str]) -> "Posting":
        emptied = " ".join(sorted(name for name, text in corrections.items() if not text))
        return (
            self.model_copy(update={**corrections, "first_key": self.key, "emptied": emptied}) if corrections else self
        )

    def given_or(self, name: str, read: str) -> str:
        """A field as it was sent or corrected, or else as it was read from the text."""
        return getattr(self, name) or ("" if name in self.emptied.split() else read)

    @model_validator(mode="before")
    @classmethod
    def _from_either_form(cls, body: Any) -> Any:
        return flattened(body) if isinstance(body, dict) else body

    @field_validator("job_description")
    @classmethod
    def _has_text(cls, text: str) -> str:
        # PostgreSQL can't store NUL, which scraped pages sometimes hold.
        text = text.replace("\0", "")
        if not text.strip():
            raise ValueError("The posting has no text.")
        if is_empty_page(text):
            raise ValueError(EMPTY_PAGE)
        return text
